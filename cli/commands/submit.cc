#include <fmt/core.h>

#include <algorithm>

#include "cli/conduct.h"
#include "cli/experiment_arguments.h"
#include "cli/program.h"
#include "cli/slurm.h"
#include "coordinator/run_folder.h"
#include "core/error.h"

namespace dooq {
namespace {

namespace fs = std::filesystem;

constexpr int kMostShards = 10'000;
constexpr const char* kSbatchOptions = "[SBATCH_OPTION]";

Parameters LayoutParameters() {
  return {NewRunParameters().front(), {"--shards", "N", "Split the trials over N jobs"}};
}

// What goes on to each shard's `dooq resume`. Shards that share a node cannot share an address.
Parameters ShardParameters() {
  Parameters parameters = ModeParameters() + MeansParameters();
  std::erase_if(parameters, [](const Parameter& one) {
    return one.name == "--listen" || one.name == "--keys";
  });
  return parameters;
}

std::string SubmitShards(const Slurm& slurm, const std::vector<int>& indices,
                         const Arguments& arguments) {
  Names means;
  for (const Parameter& parameter : ShardParameters()) {
    if (!arguments.Has(parameter.name)) continue;
    means.push_back(parameter.name + "=" + arguments.Text(parameter.name));
  }
  const auto at_once = static_cast<int>(arguments.Integer("--at-once", 0, 1, kMostShards));
  std::string job = slurm.SubmitShards(indices, at_once, means);
  fmt::print("Job {} runs {} shard{}.\n", job, indices.size(), indices.size() == 1 ? "" : "s");
  return job;
}

void SubmitMerge(const Slurm& slurm, const fs::path& folder, const std::string& after) {
  try {
    fmt::print("Job {} merges the shards into {}.\nLogs: {}\n", slurm.SubmitMerge(after),
               folder.string(), slurm.LogFolder().string());
  } catch (const InputError& error) {
    throw std::runtime_error(
        fmt::format("no merge is queued: {}. Once the shards are done, run: dooq submit {}",
                    error.what(), folder.string()));
  }
}

void SubmitNew(const Arguments& arguments) {
  const Experiment experiment = ReadExperiment(arguments);
  if (!arguments.Has("--shards")) throw InputError("say how many jobs to make with --shards N");
  const auto count = static_cast<int>(
      arguments.Integer("--shards", 1, 1, std::min(experiment.trials, kMostShards)));
  CheckMeans(arguments, experiment);
  const fs::path folder = arguments.Text("--out", DefaultRunFolder(experiment));
  const Slurm slurm(folder, arguments.Texts(kSbatchOptions));

  const bool existed = fs::exists(folder);
  CreateRunFolder(folder, experiment, {});
  std::string job;
  try {
    std::vector<int> indices;
    for (int index = 0; index < count; ++index) {
      CreateRunFolder(slurm.ShardFolder(index), experiment, {index, count});
      indices.push_back(index);
    }
    job = SubmitShards(slurm, indices, arguments);
  } catch (const std::exception&) {
    // The folder was empty and nothing has run, so the same command can be tried again.
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) fs::remove_all(entry);
    if (!existed) fs::remove(folder);
    throw;
  }
  SubmitMerge(slurm, folder, job);
}

void SubmitRest(const fs::path& folder, const Arguments& arguments) {
  const Slurm slurm(folder, arguments.Texts(kSbatchOptions));
  if (ReadRunInfo(folder).status == "complete") {
    throw InputError(folder.string() + " is complete, and there is nothing to submit");
  }
  if (!fs::exists(slurm.ShardFolder(0))) {
    throw InputError(
        fmt::format("{0} was not submitted; go on with: dooq resume {0}", folder.string()));
  }
  CheckMeans(arguments, ReadRunExperiment(folder, TheCatalog()));
  std::vector<int> indices;
  const int count = ReadRunInfo(slurm.ShardFolder(0)).shard.count;
  for (int index = 0; index < count; ++index) {
    if (ReadRunInfo(slurm.ShardFolder(index)).status != "complete") indices.push_back(index);
  }
  SubmitMerge(slurm, folder, indices.empty() ? "" : SubmitShards(slurm, indices, arguments));
}

void Submit(const Arguments& arguments) {
  if (!NamesBegunRun(arguments, LayoutParameters())) return SubmitNew(arguments);
  SubmitRest(arguments.Text("FILE"), arguments);
}

}  // namespace

Command SubmitCommand() {
  const Parameters own = {{"--at-once", "N", "Run at most N shards at a time"},
                          {kSbatchOptions, "", "Options for sbatch, after --", true}};
  Parameters parameters = ExperimentParameters() + LayoutParameters() + own + ShardParameters();
  parameters[0].help += ", or a submitted run to go on with";
  return {"submit",
          "Hand an experiment to Slurm, in shards",
          parameters,
          {"dooq submit goldmine --shards 10 --out study -- --time=2:00:00 --cpus-per-task=4",
           "dooq submit study -- --partition=long"},
          Submit};
}

}  // namespace dooq
