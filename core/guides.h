#pragma once

#include <vector>

#include "core/abstraction.h"
#include "core/domain.h"
#include "core/learner.h"

namespace dooq {

// The best options for the given trajectories, found by playing through the world's states. The
// states of a guide are keys: OptionKeyMask has been applied. Throws InputError if the world has
// several seats, chance, or too many states.
std::vector<OptionGuide> WorkOutGuides(const Blueprint& blueprint, const Abstraction& kappa,
                                       const std::vector<Trajectory>& given);

}  // namespace dooq
