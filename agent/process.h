#pragma once

#include <vector>

#include "core/learner.h"
#include "net/contact.h"

namespace dooq {

// What an agent's process can play.
struct Repertoire {
  // For seats that name them. Without any, this is a custom agent.
  std::vector<LearnerKind> built_in;
  // For a seat whose learner is "external".
  LearnerKind external;
};

// An agent's process: joins a run, and plays a seat until the run is complete.
void PlaySeat(const Contact& contact, const Repertoire& repertoire);

}  // namespace dooq
