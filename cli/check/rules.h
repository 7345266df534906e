#pragma once

#include <string_view>
#include <vector>

#include "cli/check/rehearsal.h"

namespace dooq {

// The rule does not apply to this agent.
class Exemption : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// What the checks of one agent hand on to each other.
struct Exam {
  // The agent's process, welcomed. One is started if there is none.
  Rig& Joined();

  const Candidate& candidate;
  std::unique_ptr<Rig> rig;
  std::vector<int> variants;      // In which the agent has its seat.
  std::vector<Action> reference;  // Its training actions in an undisturbed trial.
  std::string bad_note;
  std::string illegal_action;
};

// One requirement of docs/protocol.md.
struct AgentRule {
  std::string_view name;
  std::string_view needs;  // An earlier rule without which this one cannot be checked.
  std::string_view demand;
  std::string_view remedy;
  void (*check)(Exam& exam);  // Throws Breach or Exemption.
};

std::vector<AgentRule> AgentRules();

}  // namespace dooq
