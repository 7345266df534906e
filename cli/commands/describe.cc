#include <fmt/core.h>

#include "cli/command.h"
#include "cli/experiment_arguments.h"
#include "env_server/world_run.h"

namespace dooq {
namespace {

void DescribeWorld(const Experiment& experiment, const WorldPlan& plan) {
  const Seed seed = WorldSeed(experiment, 0, plan);
  Stage stage(plan, Random(seed.With("setup")));
  Random chance(seed.With("chance"));
  stage.Reset(chance, plan.max_steps);
  fmt::print("World {} ({})\n\n{}\n", plan.name, plan.domain, FormatScene(stage.world().Draw()));
  const Model& model = plan.blueprint->model;
  for (const Class& type : model.classes) {
    if (type.objects == 0) continue;
    Names attributes;
    for (const Attribute& attribute : type.attributes) attributes.push_back(attribute.name);
    fmt::print("class {} × {}: {}\n", type.name, type.objects, Join(attributes));
  }
  fmt::print("actions: {}\n", Join(model.seats[0].actions));
  fmt::print("states: {:.0f}\n", plan.seats[0].kappa.CountStates());
  if (const auto& steps = plan.blueprint->facts.optimal_steps) {
    fmt::print("optimal steps: {}\n", *steps);
  }
  fmt::print("\n");
}

void Execute(const Arguments& arguments) {
  const Experiment experiment = ReadExperiment(arguments);
  for (const WorldPlan& plan : experiment.variants[0].worlds) DescribeWorld(experiment, plan);
}

}  // namespace

Command DescribeCommand() {
  return {"describe",
          "Show an experiment's worlds without running it",
          ExperimentParameters(),
          {"dooq describe experiments/maze-transfer.toml"},
          Execute};
}

}  // namespace dooq
