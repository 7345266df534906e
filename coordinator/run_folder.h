#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "core/experiment.h"
#include "core/version.h"

// What describes a run in its folder: run.json, and experiment.toml with its maps.
namespace dooq {

// One of `count` parts of a run. It has every variant of each trial that it has.
struct Shard {
  int index = 0;
  int count = 1;

  [[nodiscard]] bool Has(int trial) const { return trial % count == index; }
  [[nodiscard]] int CountTrials(int trials) const { return (trials - index + count - 1) / count; }
  [[nodiscard]] std::int64_t CountJobs(const Experiment& experiment) const {
    return std::ssize(experiment.variants) * CountTrials(experiment.trials);
  }
};

// run.json.
struct RunInfo {
  std::string status = "running";  // Or complete, interrupted or failed.
  int format_version = kFormatVersion;
  std::string version{kVersion};
  std::string run_id;
  std::string experiment;  // A digest of the settings and maps.
  Shard shard;
  std::uint64_t joint_steps = 0;
  double wall_seconds = 0;
  std::string error;  // Why the run stopped early.
};

// Makes a folder that can be resumed from the moment it exists. Throws InputError if it holds
// anything already.
void CreateRunFolder(const std::filesystem::path& folder, const Experiment& experiment,
                     Shard shard);

// "runs/NAME-DATE-TIME", or the like where that exists.
std::filesystem::path DefaultRunFolder(const Experiment& experiment);

// Whether a folder holds a run of these settings, maps and shard.
bool HoldsRunOf(const std::filesystem::path& folder, const Experiment& experiment, Shard shard);

// The newest such run in runs/ that is not complete, or else DefaultRunFolder.
std::filesystem::path UnfinishedRunFolder(const Experiment& experiment, Shard shard);

// Both throw InputError if the folder is not a run that this version can open.
RunInfo ReadRunInfo(const std::filesystem::path& folder);
Experiment ReadRunExperiment(const std::filesystem::path& folder, const Catalog& catalog);

void WriteRunInfo(const std::filesystem::path& folder, const RunInfo& info);

}  // namespace dooq
