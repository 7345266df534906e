#include <fmt/core.h>

#include <limits>

#include "cli/playback.h"
#include "cli/saved_run.h"
#include "coordinator/report/summary.h"
#include "core/limits.h"

namespace dooq {
namespace {

Names Evaluate(Playback& playback, EvaluationStreams streams, std::int64_t episodes) {
  Sample steps;
  Sample total;
  Sample discounted;
  for (std::int64_t i = 0; i < episodes; ++i) {
    const Episode episode = playback.Evaluate(streams);
    steps.Add(episode.steps);
    total.Add(episode.total);
    discounted.Add(episode.discounted);
  }
  return {std::to_string(episodes), FormatSample(steps), FormatSample(total),
          FormatSample(discounted)};
}

void ExecuteEval(const Arguments& arguments) {
  const SavedRun run(arguments);
  const Experiment& experiment = run.experiment();
  const std::int64_t episodes = arguments.Integer("--episodes", 100, 1, limits::kEpisodes);
  std::vector<Names> rows = {
      {"variant", "world", "episodes", "steps", "return", "discounted return"}};
  // The seed changes the episodes, but not the world that the policy was learned in.
  const Experiment reseeded{.seed = static_cast<std::uint64_t>(arguments.Integer(
                                "--seed", static_cast<std::int64_t>(experiment.seed), 0,
                                std::numeric_limits<std::int64_t>::max()))};
  for (const int variant : run.variants()) {
    const Job job{variant, run.trial()};
    const Snapshot policies = run.ReadPolicies(job);
    for (const int world : run.worlds()) {
      Playback playback(experiment, job, world);
      playback.Cast(&policies);
      const EvaluationStreams streams(reseeded, job.trial, playback.plan(), experiment.episodes);
      Names& row = rows.emplace_back(Evaluate(playback, streams, episodes));
      row.insert(row.begin(), {experiment.variants[variant].name, playback.plan().name});
    }
  }
  fmt::print("{}", FormatColumns(rows, 2));
}

}  // namespace

Command EvalCommand() {
  const Parameters own = {{"--episodes", "N", "Greedy episodes to play; by default 100"},
                          {"--seed", "N", "The seed of those episodes; by default the run's"}};
  return {"eval",
          "Score the policies that a run saved",
          SavedRunParameters() + own,
          {"dooq eval runs/goldmine", "dooq eval runs/goldmine --variant dooq --episodes 1000"},
          ExecuteEval};
}

}  // namespace dooq
