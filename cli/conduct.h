#pragma once

#include <filesystem>

#include "cli/command.h"
#include "core/experiment.h"

// What the commands that start or resume a run have in common.
namespace dooq {

// --out and --shard.
Parameters NewRunParameters();
// --mode and --threads.
Parameters ModeParameters();
// Lanes, memory, checkpoints, and the coordinator's terms.
Parameters MeansParameters();

// Throws InputError for any of the mode's and the means' options that a run would refuse.
void CheckMeans(const Arguments& arguments, const Experiment& experiment);

// Whether FILE is the folder of a run. If so, it refuses `fixed` and the experiment's options.
bool NamesBegunRun(const Arguments& arguments, const Parameters& fixed);

// Starts a run in a new folder, or goes on with one, and prints its summary. Without `launch`, the
// run is in separate processes that others start.
void StartRun(const Arguments& arguments, bool launch);
void ResumeRun(const std::filesystem::path& folder, const Arguments& arguments, bool launch);

}  // namespace dooq
