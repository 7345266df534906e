#pragma once

#include "core/world_reader.h"

namespace dooq {

// Writes an experiment file with every setting as it was used, each at the widest level where it
// holds. `records` is indexed by variant, then world.
std::string FormatExperiment(const Experiment& experiment, const Literals& top,
                             std::vector<std::vector<WorldRecord>> records);

}  // namespace dooq
