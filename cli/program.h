#pragma once

#include "core/experiment.h"

namespace dooq {

// The whole dooq program, with the domains and learners of `catalog`. Returns the exit status.
int Main(int argc, char** argv, Catalog catalog);

// The catalog that Main was given.
const Catalog& TheCatalog();

Catalog BuiltInCatalog();

}  // namespace dooq
