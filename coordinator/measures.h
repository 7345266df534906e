#pragma once

#include <cstdint>
#include <optional>

#include "core/experiment.h"
#include "core/result.h"

namespace dooq {

// When a trial reached a goal. If it never did, `at` is its limit.
struct Milestone {
  bool reached = false;
  std::int64_t at = 0;
};

// One row of trials.csv. The milestones apply only where the optimal number of steps is known.
struct Measures {
  // The first of 20 training episodes that average within 5 points of the optimum.
  std::optional<Milestone> converged;
  // The training steps before the final unbroken run of optimal evaluations.
  std::optional<Milestone> optimal;
  std::int64_t training_steps = 0;
};

Measures Measure(const WorldPlan& plan, const WorldResult& result);

}  // namespace dooq
