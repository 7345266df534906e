#include "cli/conduct.h"

#include "cli/conclude.h"
#include "cli/embedded.h"
#include "cli/experiment_arguments.h"
#include "cli/machine.h"
#include "cli/network_arguments.h"
#include "cli/program.h"
#include "coordinator/coordinator.h"
#include "core/error.h"
#include "core/limits.h"
#include "core/log.h"

namespace dooq {
namespace {

constexpr int kLanesOfProcesses = 256;
constexpr std::int64_t kWordsPerMessage = 4 << 20;

Shard ReadShard(const Arguments& arguments, const Experiment& experiment) {
  const std::string text = arguments.Text("--shard", "0/1");
  const Names parts = Split(text, "/");
  if (parts.size() != 2) throw InputError("--shard " + text + ": write I/N, such as 0/4");
  const Arguments numbers({{"--shard I", {parts[0]}}, {"--shard N", {parts[1]}}});
  const auto count = numbers.Integer("--shard N", 1, 1, experiment.trials);
  return {static_cast<int>(numbers.Integer("--shard I", 0, 0, count - 1)), static_cast<int>(count)};
}

bool UsesProcesses(const Arguments& arguments, const Experiment& experiment) {
  const bool needed = experiment.HasExternalAgents() || arguments.Has("--listen");
  const std::string mode =
      arguments.Choice("--mode", {"embedded", "processes"}, needed ? "processes" : "embedded");
  if (mode == "embedded" && needed) {
    throw InputError("--mode embedded: external agents and --listen need --mode processes");
  }
  return mode == "processes";
}

// How a run uses its machines. Every option is checked before the run's folder is touched.
class Conductor {
 public:
  Conductor(const Arguments& arguments, const Experiment& experiment, Shard shard, bool launch) {
    const bool processes = !launch || UsesProcesses(arguments, experiment);
    const std::int64_t jobs = shard.CountJobs(experiment);
    threads_ = static_cast<int>(
        std::min(jobs, arguments.Integer("--threads", CountProcessors(), 1, 1024)));
    std::int64_t lanes = std::min(
        processes ? jobs : (jobs + threads_ - 1) / threads_,
        arguments.Integer("--lanes", processes ? kLanesOfProcesses : 1, 1, limits::kLanes));
    for (const Post& post : experiment.posts) {
      lanes = std::min(lanes, kWordsPerMessage / post.RowWords());
    }
    // A growing table and a checkpoint each need a copy for a moment.
    pace_.table_bytes = arguments.Integer("--memory", CountMegabytes() / 3, 1, 1 << 30) << 20;
    // A lane also holds its trial's results so far.
    const std::int64_t results = std::int64_t{sizeof(Episode) + sizeof(Evaluation)} *
                                 experiment.episodes * experiment.CountWorlds();
    const auto room = static_cast<std::int64_t>(pace_.table_bytes) / (processes ? 1 : threads_);
    pace_.lanes = static_cast<int>(std::clamp<std::int64_t>(room / 2 / results, 1, lanes));
    pace_.checkpoint_seconds =
        arguments.Number("--checkpoint-every", pace_.checkpoint_seconds, 0, 1e7);
    if (!processes) return;
    Terms terms = ReadTerms(arguments, launch);
    terms.pace = pace_;
    coordinator_.emplace(terms);
  }

  void Conduct(const std::filesystem::path& folder, Experiment experiment) {
    Run run(folder, std::move(experiment));
    const auto conclude = [&] { Conclude(folder); };
    if (coordinator_) return coordinator_->Conduct(run, conclude);
    run.Conduct([&] { RunEmbedded(run.experiment(), run.books(), pace_, threads_); });
    conclude();
  }

 private:
  int threads_;
  Pace pace_;
  std::optional<Coordinator> coordinator_;
};

}  // namespace

Parameters NewRunParameters() {
  return {
      {"--out", "DIR", "The folder for the results; by default a new one in runs/"},
      {"--continue", "", "Go on with the run of these settings in --out or runs/, if unfinished"},
      {"--shard", "I/N", "Run only part I of N, counted from 0"}};
}

Parameters ModeParameters() {
  return {{"--mode", "MODE", "embedded (the default) or processes"},
          {"--threads", "N", "Threads of embedded mode; by default one for each processor"}};
}

Parameters MeansParameters() {
  const Parameters pace = {
      {"--lanes", "N", "Trials that each thread, or the server, runs side by side"},
      {"--memory", "MB", "The limit for all tables; by default a third of the memory"},
      {"--checkpoint-every", "SECONDS", "The least time between checkpoints; by default 30"}};
  return pace + TermsParameters();
}

void CheckMeans(const Arguments& arguments, const Experiment& experiment) {
  const Conductor unused(arguments, experiment, {}, true);
}

bool NamesBegunRun(const Arguments& arguments, const Parameters& fixed) {
  if (!std::filesystem::exists(arguments.Text("FILE") + "/run.json")) return false;
  for (const Parameter& parameter : ExperimentParameters() + fixed) {
    if (parameter.name != "FILE" && arguments.Has(parameter.name)) {
      throw InputError(parameter.name + " cannot change a run that has begun");
    }
  }
  return true;
}

void StartRun(const Arguments& arguments, bool launch) {
  Experiment experiment = ReadExperiment(arguments);
  const Shard shard = ReadShard(arguments, experiment);
  Conductor conductor(arguments, experiment, shard, launch);
  const bool go_on = arguments.Has("--continue");
  const std::filesystem::path folder = arguments.Text(
      "--out", go_on ? UnfinishedRunFolder(experiment, shard) : DefaultRunFolder(experiment));
  if (go_on && HoldsRunOf(folder, experiment, shard)) {
    log::Info("going on with {}", folder.string());
  } else {
    CreateRunFolder(folder, experiment, shard);
  }
  conductor.Conduct(folder, std::move(experiment));
}

void ResumeRun(const std::filesystem::path& folder, const Arguments& arguments, bool launch) {
  Experiment experiment = ReadRunExperiment(folder, TheCatalog());
  Conductor conductor(arguments, experiment, ReadRunInfo(folder).shard, launch);
  conductor.Conduct(folder, std::move(experiment));
}

}  // namespace dooq
