#include "cli/saved_run.h"

#include "cli/program.h"
#include "coordinator/report/findings.h"
#include "coordinator/run_folder.h"
#include "coordinator/snapshot_file.h"
#include "core/error.h"
#include "core/log.h"

namespace dooq {
namespace {

template <typename Named>
std::vector<int> Pick(const Arguments& arguments, const std::string& option,
                      const std::vector<Named>& all) {
  Names names;
  std::vector<int> picked;
  for (const Named& item : all) {
    if (arguments.Text(option, item.name) == item.name) picked.push_back(std::ssize(names));
    names.push_back(item.name);
  }
  if (picked.empty()) {
    const std::string name = arguments.Text(option);
    throw InputError(fmt::format("{} {}: the run has none of that name; {}", option, name,
                                 Suggest(name, names)));
  }
  return picked;
}

}  // namespace

Parameters SavedRunParameters() {
  return {{"DIR", "", "The run's folder"},
          {"--variant", "NAME", "Take this variant"},
          {"--world", "NAME", "Take this world"},
          {"--trial", "N", "Take this trial, counted from 0; by default 0"}};
}

SavedRun::SavedRun(const Arguments& arguments)
    : folder_(arguments.Text("DIR")),
      experiment_(ReadRunExperiment(folder_, TheCatalog())),
      trial_(static_cast<int>(arguments.Integer("--trial", 0, 0, experiment_.trials - 1))),
      variants_(Pick(arguments, "--variant", experiment_.variants)),
      worlds_(Pick(arguments, "--world", experiment_.variants[0].worlds)) {}

std::pair<Job, int> SavedRun::PickOne() const {
  const Variant& variant = experiment_.variants[variants_[0]];
  const int world = worlds_.size() == 1 ? worlds_[0] : MainWorld(variant);
  if (variants_.size() > 1 || worlds_.size() > 1) {
    log::Info("taking variant '{}' and world '{}'; --variant and --world choose others",
              variant.name, variant.worlds[world].name);
  }
  return {{variants_[0], trial_}, world};
}

Snapshot SavedRun::ReadPolicies(Job job) const {
  if (auto policies = ReadSnapshot(PolicyFile(folder_, job), job)) return std::move(*policies);
  throw InputError(fmt::format(
      "{} has no policy for variant '{}', trial {}: {}", folder_.string(),
      experiment_.variants[job.variant].name, job.trial,
      job.trial >= experiment_.keep_policies
          ? fmt::format("to keep it, run with --set keep_policies={}", job.trial + 1)
          : "the trial is unfinished or in another shard, or an agent of it cannot save"));
}

}  // namespace dooq
