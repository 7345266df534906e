#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/experiment.h"
#include "core/result.h"

// The numbers by which a trial of one world is judged.
namespace dooq {

// The values index kCriteria.
enum Criterion {
  kStepsToOptimal,
  kConvergedEpisode,
  kTrainingSteps,
  kDiscountedReturn,
  kReturn,
  kFinalSteps,
  kMeanDiscountedReturn,
  kEntries,
  kCriterionCount,
};

struct CriterionWords {
  std::string_view key;  // As the setting `measure` and the CSV files have it.
  std::string_view label;
  std::string_view heading;  // Of a narrow column.
  bool lower_is_better;
  std::string_view better;  // "30% BETTER than".
  std::string_view goal;    // "never GOAL". Empty if it is no milestone.
};

inline constexpr std::array<CriterionWords, kCriterionCount> kCriteria = {{
    {"steps_to_optimal", "Training steps to the optimal policy", "steps to optimal", true,
     "fewer training steps to the optimal policy", "reaches the optimal policy"},
    {"converged_episode", "Episodes to converge", "converged", true, "fewer episodes to converge",
     "converges"},
    {"training_steps", "Training steps in all", "training steps", true, "fewer training steps", ""},
    {"discounted_return", "Final discounted return", "discounted return", false,
     "more discounted return at the end", ""},
    {"return", "Final return", "return", false, "more return at the end", ""},
    {"steps", "Final steps per episode", "steps", true, "fewer steps per episode at the end", ""},
    {"mean_discounted_return", "Mean discounted return while learning", "mean return", false,
     "more discounted return while learning", ""},
    {"q_entries", "Final table entries", "table entries", true, "fewer table entries", ""},
}};

struct Score {
  int trial = 0;
  double value = 0;
  bool reached = true;  // If not, the value is the trial's limit.
};

// Nothing where a criterion does not apply. Without evaluations, the last tenth of the training
// episodes stands in for the final one.
std::array<std::optional<Score>, kCriterionCount> ScoreTrial(const WorldPlan& plan,
                                                             const WorldResult& result, int trial);

// The means over some training episodes, in the form of an evaluation.
Evaluation Average(std::span<const Episode> episodes);

}  // namespace dooq
