#include "cli/program.h"

#include <sodium.h>

#include "agent/learners.h"
#include "cli/dispatch.h"
#include "core/error.h"
#include "core/log.h"
#include "env_server/domains.h"

namespace dooq {
namespace {

Catalog the_catalog;

}  // namespace

const Catalog& TheCatalog() { return the_catalog; }

Catalog BuiltInCatalog() { return {BuiltInDomains(), BuiltInLearners()}; }

int Main(int argc, char** argv, Catalog catalog) {
  the_catalog = std::move(catalog);
  try {
    if (sodium_init() < 0) throw std::runtime_error("libsodium cannot start");
    Dispatch(argc, argv);
    return 0;
  } catch (const InputError& error) {
    log::Write(log::Level::kError, error.what());
    return 2;
  } catch (const Interrupted& error) {
    log::Write(log::Level::kWarning, error.what());
    return 130;
  } catch (const std::exception& error) {
    log::Write(log::Level::kError, error.what());
    return 1;
  }
}

}  // namespace dooq
