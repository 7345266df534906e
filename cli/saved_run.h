#pragma once

#include <filesystem>
#include <optional>

#include "cli/command.h"
#include "core/experiment.h"
#include "core/result.h"

namespace dooq {

// DIR, and the options that pick a variant, a world and a trial of its run.
Parameters SavedRunParameters();

// The run that eval, replay and export look at. Everything here throws InputError.
class SavedRun {
 public:
  explicit SavedRun(const Arguments& arguments);

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] const Experiment& experiment() const { return experiment_; }
  [[nodiscard]] int trial() const { return trial_; }

  // The one that the user named, or else all.
  [[nodiscard]] const std::vector<int>& variants() const { return variants_; }
  [[nodiscard]] const std::vector<int>& worlds() const { return worlds_; }

  // One trial and world: as named, or else the first variant and its main world, which is logged.
  [[nodiscard]] std::pair<Job, int> PickOne() const;

  [[nodiscard]] Snapshot ReadPolicies(Job job) const;

 private:
  std::filesystem::path folder_;
  Experiment experiment_;
  int trial_;
  std::vector<int> variants_;
  std::vector<int> worlds_;
};

}  // namespace dooq
