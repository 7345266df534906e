#include "coordinator/measures.h"

namespace dooq {
namespace {

constexpr int kWindow = 20;
constexpr int kTolerance = 5;

// As the abstract-trajectories paper scores an episode, whatever reward the learner had: 100 for
// the step that succeeds, -100 for one that fails, and -1 for any other.
std::int64_t Points(const Episode& episode) {
  if (episode.outcome == Outcome::kSuccess) return 101 - episode.steps;
  if (episode.outcome == Outcome::kFailure) return -99 - episode.steps;
  return -episode.steps;
}

Milestone Convergence(const std::vector<Episode>& training, int optimal_steps) {
  const std::int64_t needed = kWindow * (Points({optimal_steps, Outcome::kSuccess}) - kTolerance);
  std::int64_t sum = 0;
  for (int last = 0; last < std::ssize(training); ++last) {
    sum += Points(training[last]);
    if (last >= kWindow) sum -= Points(training[last - kWindow]);
    if (last >= kWindow - 1 && sum >= needed) return {true, last - kWindow + 2};
  }
  return {false, std::ssize(training)};
}

std::int64_t CountSteps(const std::vector<Episode>& training, std::int64_t episodes) {
  std::int64_t steps = 0;
  for (int i = 0; i < std::min(episodes, std::ssize(training)); ++i) steps += training[i].steps;
  return steps;
}

Milestone Optimality(const WorldResult& result) {
  Milestone episodes{false, std::ssize(result.training)};
  for (auto i = std::ssize(result.evaluations) - 1; i >= 0 && result.evaluations[i].optimal; --i) {
    episodes = {true, result.evaluations[i].episode};
  }
  return {episodes.reached, CountSteps(result.training, episodes.at)};
}

}  // namespace

Measures Measure(const WorldPlan& plan, const WorldResult& result) {
  Measures measures{.training_steps = CountSteps(result.training, std::ssize(result.training))};
  if (const std::optional<int>& optimal_steps = plan.blueprint->facts.optimal_steps) {
    measures.converged = Convergence(result.training, *optimal_steps);
    if (!result.evaluations.empty()) measures.optimal = Optimality(result);
  }
  return measures;
}

}  // namespace dooq
