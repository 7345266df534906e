#include "coordinator/report/scores.h"

#include "coordinator/measures.h"

namespace dooq {

Evaluation Average(std::span<const Episode> episodes) {
  Evaluation means;
  for (const Episode& episode : episodes) {
    means.steps += episode.steps;
    means.total += episode.total;
    means.discounted += episode.discounted;
  }
  for (double* sum : {&means.steps, &means.total, &means.discounted}) {
    *sum /= static_cast<double>(episodes.size());
  }
  return means;
}

std::array<std::optional<Score>, kCriterionCount> ScoreTrial(const WorldPlan& plan,
                                                             const WorldResult& result, int trial) {
  std::array<std::optional<Score>, kCriterionCount> scores;
  const auto put = [&](Criterion criterion, auto value, bool reached = true) {
    scores[criterion] = Score{trial, static_cast<double>(value), reached};
  };
  const auto [converged, optimal, training_steps] = Measure(plan, result);
  if (optimal) put(kStepsToOptimal, optimal->at, optimal->reached);
  if (converged) put(kConvergedEpisode, converged->at, converged->reached);
  put(kTrainingSteps, training_steps);

  const std::span<const Episode> training = result.training;
  const bool evaluated = !result.evaluations.empty();
  const Evaluation last =
      evaluated ? result.evaluations.back() : Average(training.last((training.size() + 9) / 10));
  put(kDiscountedReturn, last.discounted);
  put(kReturn, last.total);
  put(kFinalSteps, last.steps);
  if (!evaluated) {
    put(kMeanDiscountedReturn, Average(training).discounted);
    return scores;
  }
  double sum = 0;
  for (const Evaluation& evaluation : result.evaluations) sum += evaluation.discounted;
  put(kMeanDiscountedReturn, sum / static_cast<double>(result.evaluations.size()));
  put(kEntries, last.entries);
  return scores;
}

}  // namespace dooq
