#include "coordinator/measures.h"

#include <gtest/gtest.h>

namespace dooq {
namespace {

class Empty final : public Blueprint {
  [[nodiscard]] std::unique_ptr<World> Make(Random& /*random*/) const override { return nullptr; }
};

Measures MeasureWith(std::optional<int> optimal_steps, const WorldResult& result) {
  auto blueprint = std::make_shared<Empty>();
  blueprint->facts.optimal_steps = optimal_steps;
  return Measure({.blueprint = blueprint}, result);
}

std::pair<bool, std::int64_t> AsPair(const std::optional<Milestone>& milestone) {
  return milestone ? std::pair(milestone->reached, milestone->at) : std::pair(false, -1L);
}

TEST(Measures, ConvergenceIsTheFirstWindowWithinFivePoints) {
  // A death at step 10 scores -109 where the optimum is 91: 200 points, twice a window's allowance.
  WorldResult result{std::vector<Episode>(3, {10, Outcome::kFailure})};
  result.training.resize(23, {15, Outcome::kSuccess});
  EXPECT_EQ(AsPair(MeasureWith(10, result).converged), std::pair(true, 4L));
  result.training.back().steps = 16;
  EXPECT_EQ(AsPair(MeasureWith(10, result).converged), std::pair(false, 23L));
}

TEST(Measures, StepsToOptimalCountUpToTheFinalUnbrokenRun) {
  WorldResult result{std::vector<Episode>(4, {100, Outcome::kSuccess}),
                     {{1, true}, {2, false}, {3, true}, {4, true}}};
  EXPECT_EQ(AsPair(MeasureWith(10, result).optimal), std::pair(true, 300L));
  result.evaluations.back().optimal = false;
  EXPECT_EQ(AsPair(MeasureWith(10, result).optimal), std::pair(false, 400L));
}

TEST(Measures, DoNotApplyWithoutAnOptimumOrEvaluations) {
  const WorldResult result{{{7, Outcome::kSuccess}}};
  EXPECT_FALSE(MeasureWith(7, result).optimal);
  EXPECT_FALSE(MeasureWith(std::nullopt, result).converged);
  EXPECT_EQ(MeasureWith(std::nullopt, result).training_steps, 7);
}

}  // namespace
}  // namespace dooq
