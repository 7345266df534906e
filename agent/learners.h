#pragma once

#include <vector>

#include "core/learner.h"

// The built-in learners, each in its own file in learners/. Listing one here offers it to
// experiments and enrols it in the generic tests.
namespace dooq {

LearnerKind DooqKind();
LearnerKind DooqPlanKind();
LearnerKind DqlKind();
LearnerKind MaqlKind();
LearnerKind SaqlKind();
LearnerKind QKind();
LearnerKind RandomKind();

inline std::vector<LearnerKind> BuiltInLearners() {
  return {
      DooqKind(), DooqPlanKind(), DqlKind(), MaqlKind(), SaqlKind(), QKind(), RandomKind(),
  };
}

}  // namespace dooq
