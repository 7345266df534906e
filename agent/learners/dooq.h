#pragma once

#include "agent/q_table.h"

namespace dooq {

// V(s). No value is below 0, and Eq. 5 keeps the policy on the largest.
inline float DooqValue(const QTable& table, int row) {
  const Action policy = table.policy(row);
  return policy == kNoAction ? 0 : table.values(row)[policy];
}

// ε-greedy, and at random where Eq. 5 has set no policy.
inline Action DooqChoose(const QTable& table, int row, ActionSet legal, double epsilon,
                         Random& random) {
  const Action policy = row == StateIndex::kUnknown ? kNoAction : table.policy(row);
  // Where κ hides what makes an action legal, the policy may not be.
  if (!legal.Contains(policy) || random.Chance(epsilon)) return legal.Pick(random);
  return policy;
}

// The update of DOO-Q. `target` is r + γ V(s'), where V is 0 after a terminal state but not after a
// step limit. `value()` gives V(s).
template <typename Value>
void DooqUpdate(QTable& table, int row, Action action, float target, Value value) {
  // Eq. 2: keep the best outcome seen, since a worse one may be a teammate exploring.
  // No entry is below 0, so most early updates need not wait for memory.
  float& entry = table.values(row)[action];
  if (target <= 0 || target <= entry) return;
  // Eq. 5: only a strict rise in V moves the policy. On a tie every agent keeps its part of the
  // first best joint action, so the team stays coordinated.
  if (target > value()) table.SetPolicy(row, action);
  entry = target;
}

inline void DooqUpdate(QTable& table, int row, Action action, float target) {
  DooqUpdate(table, row, action, target, [&] { return DooqValue(table, row); });
}

}  // namespace dooq
