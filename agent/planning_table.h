#pragma once

#include <vector>

#include "agent/q_table.h"

namespace dooq {

// A DOO-Q table that remembers transitions, and pushes every rise in a state's value back through
// them by Eq. 2 and Eq. 5 at once.
class PlanningTable {
 public:
  explicit PlanningTable(const SeatBrief& brief);

  int Meet(const Observation& seen);

  // Learns that `action` in `row` had this result, and returns the result's row.
  int Learn(int row, Action action, const Observation& result);

  // The legal actions that were never taken in a row: those that are not always legal, if any.
  [[nodiscard]] ActionSet Untried(int row, ActionSet legal) const;

  [[nodiscard]] const QTable& table() const { return table_; }
  [[nodiscard]] TableSize Size() const;
  void Persist(Archive& archive) { archive(table_, tried_, firsts_, entries_, always_legal_); }

 private:
  static constexpr int kNone = -1;

  // A transition, in the list of the state that it enters. The oldest comes first.
  struct Entry {
    int row = 0;
    Action action = 0;
    float reward = 0;
    int next = kNone;
  };

  void Remember(int row, Action action, float reward, int entered);
  // Returns whether the row's value rose.
  bool Raise(int row, Action action, float target);
  void PushBack(int risen);

  float gamma_;
  QTable table_;
  std::vector<ActionSet> tried_;  // By row.
  std::vector<int> firsts_;       // By row: the head of its list in entries_.
  std::vector<Entry> entries_;
  ActionSet always_legal_;
};

}  // namespace dooq
