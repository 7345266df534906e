#include "agent/planning_table.h"

#include <algorithm>
#include <queue>
#include <tuple>

#include "agent/learners/dooq.h"

namespace dooq {
namespace {

// A cycle that pays raises its own values again and again, for long if γ is near 1. One push stops
// after this many passes over the transitions; later visits take it up.
constexpr std::size_t kMaxPasses = 16;

}  // namespace

PlanningTable::PlanningTable(const SeatBrief& brief)
    : gamma_(static_cast<float>(brief.agent.gamma)),
      table_(brief.layout.words, static_cast<int>(brief.actions.size())),
      always_legal_(ActionSet::FirstN(static_cast<int>(brief.actions.size()))) {}

int PlanningTable::Meet(const Observation& seen) {
  const int row = table_.Meet(seen.state(), seen.legal());
  if (row == std::ssize(tried_)) {
    tried_.emplace_back();
    firsts_.push_back(kNone);
  }
  always_legal_ = ActionSet(always_legal_.bits() & seen.legal().bits());
  return row;
}

int PlanningTable::Learn(int row, Action action, const Observation& result) {
  const int next = Meet(result);
  tried_[row] = tried_[row].With(action);
  const auto reward = static_cast<float>(result.reward());
  if (!result.terminated()) Remember(row, action, reward, next);
  const float future = result.terminated() ? 0 : DooqValue(table_, next);
  if (Raise(row, action, reward + gamma_ * future)) PushBack(row);
  return next;
}

ActionSet PlanningTable::Untried(int row, ActionSet legal) const {
  const ActionSet untried(legal.bits() & ~tried_[row].bits());
  const ActionSet rare(untried.bits() & ~always_legal_.bits());
  return rare.empty() ? untried : rare;
}

TableSize PlanningTable::Size() const {
  TableSize size = table_.Size();
  size.bytes += tried_.capacity() * sizeof(ActionSet) + firsts_.capacity() * sizeof(int) +
                entries_.capacity() * sizeof(Entry);
  return size;
}

void PlanningTable::Remember(int row, Action action, float reward, int entered) {
  int* link = &firsts_[entered];
  for (; *link != kNone; link = &entries_[*link].next) {
    Entry& entry = entries_[*link];
    if (entry.row != row || entry.action != action) continue;
    entry.reward = std::max(entry.reward, reward);
    return;
  }
  *link = static_cast<int>(entries_.size());
  entries_.push_back({row, action, reward});
}

bool PlanningTable::Raise(int row, Action action, float target) {
  const float before = DooqValue(table_, row);
  DooqUpdate(table_, row, action, target);
  return target > before;
}

// The highest value goes first, so that most rows rise once. Equal values go in the order in which
// they rose. That order is the same for every teammate, and so Eq. 5 keeps them coordinated.
void PlanningTable::PushBack(int risen) {
  std::priority_queue<std::tuple<float, std::int64_t, int>> rises;
  std::int64_t order = 0;
  rises.emplace(DooqValue(table_, risen), order, risen);
  for (std::size_t work = 0; !rises.empty() && work < kMaxPasses * entries_.size();) {
    const auto [value, when, row] = rises.top();
    rises.pop();
    if (value < DooqValue(table_, row)) continue;
    for (int at = firsts_[row]; at != kNone; at = entries_[at].next, ++work) {
      const Entry& entry = entries_[at];
      const float target = entry.reward + gamma_ * value;
      if (Raise(entry.row, entry.action, target)) rises.emplace(target, --order, entry.row);
    }
  }
}

}  // namespace dooq
