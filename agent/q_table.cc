#include "agent/q_table.h"

namespace dooq {

void QTable::AddRow(ActionSet legal) {
  constexpr std::size_t kRowsAtOnce = 64;
  const std::size_t rows = policies_.size();
  if (values_.size() == rows * width_) values_.resize((rows + kRowsAtOnce) * width_);
  policies_.push_back(kNoAction);
  entries_ += legal.size();
}

void QTable::InsertColumn(int column) {
  decltype(values_) wider;
  wider.reserve(values_.size() + policies_.size());
  for (int row = 0; row < index_.size(); ++row) {
    const std::span<const float> old = values(row);
    wider.insert(wider.end(), old.begin(), old.end());
    wider.insert(wider.end() - (std::ssize(old) - column), 0);
  }
  values_ = std::move(wider);
  ++width_;
}

TableSize QTable::Size() const {
  return {entries_, index_.bytes() + values_.capacity() * sizeof(float) + policies_.capacity()};
}

void QTable::List(const Names& choices, const std::function<void(const TableRow&)>& visit) const {
  const std::vector<Word> states = index_.ListStates();
  for (int row = 0; row < index_.size(); ++row) {
    const std::size_t words = states.size() / index_.size();
    TableRow listed{AbstractState(states).subspan(row * words, words), {}, {}};
    for (std::size_t i = 0; i < choices.size(); ++i) {
      listed.values.emplace_back(choices[i], values(row)[i]);
    }
    if (policy(row) != kNoAction) listed.policy = choices[policy(row)];
    visit(listed);
  }
}

}  // namespace dooq
