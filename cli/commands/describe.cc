#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "cli/command.h"
#include "cli/experiment_arguments.h"
#include "env_server/world_run.h"

namespace dooq {
namespace {

// In full while a double holds every digit.
std::string FormatCount(double count) {
  if (std::isinf(count)) return "over 1e+308";
  return count < 1e15 ? fmt::format("{:.0f}", count) : fmt::format("{:.2e}", count);
}

void DescribeModel(const Model& model) {
  for (const Class& type : model.classes) {
    if (type.objects == 0) continue;
    Names attributes;
    for (const Attribute& attribute : type.attributes) attributes.push_back(attribute.name);
    fmt::print("class {} × {}: {}\n", type.name, type.objects, Join(attributes));
  }
  const auto like_first = [&](const Role& role) { return role.actions == model.seats[0].actions; };
  if (std::ranges::all_of(model.seats, like_first)) {
    fmt::print("actions: {}\n", Join(model.seats[0].actions));
    return;
  }
  for (std::size_t seat = 0; seat < model.seats.size(); ++seat) {
    fmt::print("actions of seat {}: {}\n", seat, Join(model.seats[seat].actions));
  }
}

void DescribeTables(const WorldFacts& facts) {
  if (facts.paper_entries.empty()) return;
  fmt::print("worst-case table entries per agent (Section VI of the MOO-MDP paper):\n");
  for (const auto& [learner, entries] : facts.paper_entries) {
    const std::string rough = entries < 1e15 ? fmt::format("  ({:.2e})", entries) : "";
    fmt::print("  {:<6}{:>16}{}\n", learner, FormatCount(entries), rough);
  }
}

void DescribeWorld(const Experiment& experiment, const WorldPlan& plan) {
  const Seed seed = WorldSeed(experiment, 0, plan);
  Stage stage(plan, Random(seed.With("setup")));
  Random chance(seed.With("chance"));
  stage.Reset(chance, plan.max_steps);
  fmt::print("World {} ({})\n\n{}\n", plan.name, plan.domain, FormatScene(stage.world().Draw()));
  DescribeModel(plan.blueprint->model);
  fmt::print("states: {}\n", FormatCount(plan.seats[0].kappa.CountStates()));
  const WorldFacts& facts = plan.blueprint->facts;
  if (facts.optimal_steps) fmt::print("optimal steps: {}\n", *facts.optimal_steps);
  DescribeTables(facts);
  fmt::print("\n");
}

void ExecuteDescribe(const Arguments& arguments) {
  const Experiment experiment = ReadExperiment(arguments);
  for (const WorldPlan& plan : experiment.variants[0].worlds) DescribeWorld(experiment, plan);
}

}  // namespace

Command DescribeCommand() {
  return {"describe",
          "Show an experiment's worlds without running it",
          ExperimentParameters(),
          {"dooq describe experiments/maze-transfer.toml"},
          ExecuteDescribe};
}

}  // namespace dooq
