#include "cli/command.h"
#include "cli/conduct.h"
#include "cli/experiment_arguments.h"
#include "core/error.h"

namespace dooq {
namespace {

Shard ReadShard(const Arguments& arguments, const Experiment& experiment) {
  const std::string text = arguments.Text("--shard", "0/1");
  const Names parts = Split(text, "/");
  if (parts.size() != 2) throw InputError("--shard " + text + ": write I/N, such as 0/4");
  const Arguments numbers({{"--shard I", {parts[0]}}, {"--shard N", {parts[1]}}});
  const auto count = numbers.Integer("--shard N", 1, 1, experiment.trials);
  return {static_cast<int>(numbers.Integer("--shard I", 0, 0, count - 1)), static_cast<int>(count)};
}

void Execute(const Arguments& arguments) {
  Experiment experiment = ReadExperiment(arguments);
  const Shard shard = ReadShard(arguments, experiment);
  const Means means = ReadMeans(arguments, experiment, shard);
  const std::filesystem::path folder = arguments.Text("--out", DefaultRunFolder(experiment));
  CreateRunFolder(folder, experiment, shard);
  Conduct(folder, std::move(experiment), means);
}

}  // namespace

Command RunCommand() {
  const Parameters own = {
      {"--out", "DIR", "The folder for the results; by default a new one in runs/"},
      {"--shard", "I/N", "Run only part I of N, counted from 0"}};
  return {"run",
          "Run an experiment",
          ExperimentParameters() + own + MeansParameters(),
          {"dooq run experiments/maze-transfer.toml --mode processes",
           "dooq run experiments/goldmine.toml --variant dooq --trials 5 --set agent.gamma=0.8"},
          Execute};
}

}  // namespace dooq
