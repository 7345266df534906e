#pragma once

#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "agent/state_index.h"
#include "core/learner.h"

namespace dooq {

// Values for a fixed number of choices in each state met, all 0 at first, and a policy.
class QTable {
 public:
  QTable(int state_words, int width) : index_(state_words), width_(width) {}

  // The row of a state, or StateIndex::kUnknown.
  [[nodiscard]] int Find(AbstractState state) const { return index_.Find(state); }
  [[nodiscard]] int Find(Word state) const { return index_.Find(state); }

  // The row of a state met in training. A new one adds its legal actions to the count of entries.
  int Meet(AbstractState state, ActionSet legal) {
    const int row = index_.Add(state);
    if (row == std::ssize(policies_)) AddRow(legal);
    __builtin_prefetch(values(row).data());  // Side by side with the policy.
    return row;
  }

  // Valid until the next Meet.
  std::span<float> values(int row) { return {&values_[row * width_], width_}; }
  [[nodiscard]] std::span<const float> values(int row) const {
    return {&values_[row * width_], width_};
  }

  // kNoAction until it is set.
  [[nodiscard]] Action policy(int row) const { return policies_[row]; }
  void SetPolicy(int row, Action choice) { policies_[row] = static_cast<std::int8_t>(choice); }

  // Gives every row a new value, 0, before the one at `column`. No policy may lie past it.
  void InsertColumn(int column);

  [[nodiscard]] TableSize Size() const;
  // Lists the first choices of each row under these names.
  void List(const Names& choices, const std::function<void(const TableRow&)>& visit) const;
  void Persist(Archive& archive) { archive(index_, values_, policies_, entries_); }

 private:
  void AddRow(ActionSet legal);

  StateIndex index_;
  std::size_t width_;
  std::vector<float, TableAllocator<float>> values_;
  std::vector<std::int8_t> policies_;
  std::uint64_t entries_ = 0;
};

// The largest value among some choices, and those that have it.
struct Best {
  float value = -std::numeric_limits<float>::infinity();
  ActionSet choices;
};

inline Best FindBest(std::span<const float> values, ActionSet among) {
  Best best;
  for (const Action choice : among) best.value = std::max(best.value, values[choice]);
  for (const Action choice : among) {
    best.choices = best.choices.With(choice, values[choice] == best.value);
  }
  return best;
}

}  // namespace dooq
