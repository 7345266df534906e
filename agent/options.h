#pragma once

#include <memory>

#include "agent/q_table.h"
#include "core/learner.h"

namespace dooq {

// How one kind of learner learns with options.
struct OptionRule {
  // The pseudo-rewards of an option's own table, and its discount.
  float success = 0;
  float failure = 0;  // The episode terminated without the change.
  float step = 0;
  float gamma = 1;

  bool counts_updates = false;  // Each row has a second half, for the rule's own use.
  // Takes an entry toward its target. `among` are the choices that V ranges over in that row.
  void (*update)(const AgentSettings& agent, QTable& table, int row, Action choice, float target,
                 ActionSet among) = nullptr;
};

// A learner that discovers or is given abstract trajectories, learns an option for each, and
// chooses among its actions and those options (Section 2 of the abstract-trajectories paper).
std::unique_ptr<Learner> MakeOptionLearner(const SeatBrief& brief, const OptionRule& rule);

}  // namespace dooq
