#pragma once

#include <filesystem>

#include "cli/command.h"

// What the commands that start or resume a run have in common.
namespace dooq {

// --out and --shard.
Parameters NewRunParameters();
// --mode and --threads.
Parameters ModeParameters();
// Lanes, memory, checkpoints, and the coordinator's terms.
Parameters MeansParameters();

// Starts a run in a new folder, or goes on with one, and prints its summary. Without `launch`, the
// run is in separate processes that others start.
void StartRun(const Arguments& arguments, bool launch);
void ResumeRun(const std::filesystem::path& folder, const Arguments& arguments, bool launch);

}  // namespace dooq
