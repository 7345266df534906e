#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/experiment.h"

// Putting the shards of a run together.
namespace dooq {

// Makes `out` the run that `shards` are the parts of. `out` is new, or an unfinished run of the
// whole experiment. Throws InputError, before it writes anything, unless every shard is there
// once and finished.
void MergeShards(const std::vector<std::filesystem::path>& shards, const std::filesystem::path& out,
                 const Catalog& catalog);

// Ascending numbers as "0-3,7".
std::string FormatRanges(const std::vector<int>& numbers);

}  // namespace dooq
