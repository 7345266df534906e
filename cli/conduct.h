#pragma once

#include <filesystem>

#include "cli/command.h"
#include "coordinator/run_folder.h"
#include "core/pace.h"

// What the commands that start or resume a run have in common.
namespace dooq {

// How a run uses this machine. None of it changes a result.
struct Means {
  bool processes = false;
  int threads = 1;
  Pace pace;
};

Parameters MeansParameters();
Means ReadMeans(const Arguments& arguments, const Experiment& experiment, Shard shard);

// Finishes the run in `folder`, and prints its summary.
void Conduct(const std::filesystem::path& folder, Experiment experiment, const Means& means);

}  // namespace dooq
