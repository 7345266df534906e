#pragma once

#include "cli/program.h"

namespace dooq {

Domain CatAndMouseDomain();

// The built-in domains and learners, and the example of docs/adding-a-domain.md.
inline const Catalog& ExampleCatalog() {
  static const Catalog kCatalog = [] {
    Catalog catalog = BuiltInCatalog();
    // It has no world of its own; tests/python gives it some.
    std::erase_if(catalog.domains, [](const Domain& domain) { return domain.name == "python"; });
    catalog.domains.push_back(CatAndMouseDomain());
    return catalog;
  }();
  return kCatalog;
}

}  // namespace dooq
