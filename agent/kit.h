#pragma once

#include <memory>

#include "core/learner.h"
#include "core/settings.h"

// All that a custom agent in C++ needs. docs/custom-agents.md shows one.
namespace dooq {

// The whole of a custom agent's process: it joins the run that DOOQ_COORDINATOR names, and plays
// an external seat with learners of this kind. Returns the exit status.
int Play(const LearnerKind& kind);

// The same for a Learner that is constructed from a SeatBrief.
template <typename Custom>
int Play() {
  const auto make = [](const SeatBrief& brief) -> std::unique_ptr<Learner> {
    return std::make_unique<Custom>(brief);
  };
  return Play({.name = "this agent", .summary = "", .make = make});
}

// The seat's free-form table `agent.settings`.
Settings CustomSettings(const SeatBrief& brief);

}  // namespace dooq
