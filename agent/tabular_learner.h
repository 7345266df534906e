#pragma once

#include "agent/q_table.h"

namespace dooq {

// What the learners with one row of values for each state have in common. `Method` derives from it,
// and gives the two things in which they differ:
//
//   Action Choose(int row, ActionSet legal, double epsilon, Random& random) const;
//   void Update(int row, Action action, const Observation& result, int next_row);
template <typename Method>
class TabularLearner : public Learner {
 public:
  TabularLearner(const SeatBrief& brief, int width)
      : brief_(brief), table_(brief.layout.words, width) {}

  Action Act(const Observation& seen, double epsilon, Random& random) final {
    if (seen.evaluating() && seen.state().size() == 1) {
      if (seen.blind() && blind_row_ != StateIndex::kUnknown) {
        return method().Choose(blind_row_, seen.legal(), epsilon, random);
      }
      const int row = table_.Find(seen.state()[0]);
      if (seen.blind()) blind_row_ = row;
      return method().Choose(row, seen.legal(), epsilon, random);
    }
    if (seen.evaluating() || seen.starts()) return LocateAndAct(seen, epsilon, random);
    return action_ = method().Choose(row_, seen.legal(), epsilon, random);
  }

  void Learn(const Observation& result) final {
    const int next = table_.Meet(result.state(), result.legal());
    method().Update(std::exchange(row_, next), action_, result, next);
  }

  [[nodiscard]] TableSize Size() const final { return table_.Size(); }
  void ListTable(const std::function<void(const TableRow&)>& visit) const final {
    table_.List(brief_.actions, visit);
  }
  void Persist(Archive& archive) final { archive(table_, row_, action_); }

 protected:
  const SeatBrief& brief_;
  QTable table_;

 private:
  Method& method() { return static_cast<Method&>(*this); }

  // Apart, so that the usual ways through Act call nothing and need no stack frame.
  [[gnu::noinline]] Action LocateAndAct(const Observation& seen, double epsilon, Random& random) {
    if (seen.evaluating()) {
      return method().Choose(table_.Find(seen.state()), seen.legal(), epsilon, random);
    }
    row_ = table_.Meet(seen.state(), seen.legal());
    return action_ = method().Choose(row_, seen.legal(), epsilon, random);
  }

  int row_ = 0;  // Of the state in which the last training action was taken.
  Action action_ = kNoAction;
  int blind_row_ = StateIndex::kUnknown;  // Of the one state in which the seat sees nothing.
};

}  // namespace dooq
