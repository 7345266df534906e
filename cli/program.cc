#include "cli/program.h"

#include "agent/learners.h"
#include "cli/dispatch.h"
#include "core/exit_status.h"
#include "env_server/domains.h"
#include "env_server/python/domain.h"

namespace dooq {
namespace {

Catalog the_catalog;

}  // namespace

const Catalog& TheCatalog() { return the_catalog; }

Catalog BuiltInCatalog() {
  Catalog catalog{BuiltInDomains(), BuiltInLearners()};
  catalog.domains.push_back(PythonDomain());
  return catalog;
}

int Main(int argc, char** argv, Catalog catalog) {
  the_catalog = std::move(catalog);
  return RunProgram([&] { Dispatch(argc, argv); });
}

}  // namespace dooq
