#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "agent/joint_actions.h"
#include "agent/state_index.h"

namespace dooq {

// Q-learning over the choices of a whole team, which `Space` defines as JointActions does.
//
// A team tries few of its joint actions in most states, so a state stores only the values that are
// not 0. They are kept in falling order, which puts the greedy choice at the front.
template <typename Space>
class JointQ : public Learner {
 public:
  explicit JointQ(const SeatBrief& brief)
      : brief_(brief),
        space_(brief),
        // NOLINTNEXTLINE(bugprone-unchecked-optional-access): every domain gives a default.
        alpha_(static_cast<float>(brief.agent.alpha.value())),
        gamma_(static_cast<float>(brief.agent.gamma)),
        index_(brief.layout.words) {}

  [[nodiscard]] TableSize Size() const override {
    constexpr std::size_t kHeapOverhead = 16;
    return {entries_, index_.bytes() + rows_.capacity() * sizeof(Row) +
                          stored_ * (sizeof(Entry) + kHeapOverhead)};
  }

  [[nodiscard]] int CountEntries(const Observation& seen) const final {
    return space_.CountLegal(seen);
  }

  void ListTable(const std::function<void(const TableRow&)>& visit) const override {
    const std::vector<Word> states = index_.ListStates();
    const std::size_t words = brief_.layout.words;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      TableRow listed{AbstractState(states).subspan(row * words, words), {}, {}};
      for (const auto [joint, value] : rows_[row]) listed.values.emplace_back(Name(joint), value);
      visit(listed);
    }
  }

  void Persist(Archive& archive) override { archive(index_, rows_, row_, entries_, stored_); }

 protected:
  [[nodiscard]] const SeatBrief& brief() const { return brief_; }
  [[nodiscard]] const Space& space() const { return space_; }

  // Act calls this first.
  void Notice(const Observation& seen) {
    if (seen.starts() && !seen.evaluating()) row_ = Meet(seen);
  }

  // A legal choice of the highest value, ties at random.
  Joint Greedy(const Observation& seen, Random& random) const {
    const int row = seen.evaluating() ? index_.Find(seen.state()) : row_;
    if (row == StateIndex::kUnknown) return space_.PickLegal(seen, random);
    const std::span<const Entry> best = Best(rows_[row], seen);
    // Draws again until the choice is legal, or else until it is one of those worth 0.
    while (!best.empty()) {
      const Joint joint = best[random.Below(static_cast<int>(best.size()))].joint;
      if (best.size() == 1 || space_.IsLegal(joint, seen)) return joint;
    }
    while (true) {
      const Joint joint = space_.PickLegal(seen, random);
      if (std::ranges::find(rows_[row], joint, &Entry::joint) == rows_[row].end()) return joint;
    }
  }

  // Q(s, u) ← Q(s, u) + α (r + γ max Q(s', ·) − Q(s, u)).
  void Update(Joint joint, const Observation& result) {
    const int next = Meet(result);
    const std::span<const Entry> best = Best(rows_[next], result);
    const float future = result.terminated() || best.empty() ? 0 : best[0].value;
    const float target = static_cast<float>(result.reward()) + gamma_ * future;
    Row& row = rows_[std::exchange(row_, next)];
    const float value = Take(row, joint);
    Put(row, joint, value + alpha_ * (target - value));
  }

 private:
  struct Entry {
    Joint joint;
    float value;
  };
  using Row = std::vector<Entry>;

  int Meet(const Observation& seen) {
    const int row = index_.Add(seen.state());
    if (row == std::ssize(rows_)) {
      rows_.emplace_back();
      entries_ += CountEntries(seen);
    }
    return row;
  }

  // The best legal entry and those after it of equal value. Empty if the best value is 0.
  [[nodiscard]] std::span<const Entry> Best(const Row& row, const Observation& seen) const {
    const auto legal = [&](const Entry& entry) { return space_.IsLegal(entry.joint, seen); };
    auto first = row.begin();
    while (first != row.end() && !legal(*first)) ++first;
    if (first == row.end()) return {};
    if (first->value < 0 && std::count_if(first, row.end(), legal) < space_.CountLegal(seen)) {
      return {};
    }
    auto last = first + 1;
    while (last != row.end() && last->value == first->value) ++last;
    return {first, last};
  }

  float Take(Row& row, Joint joint) {
    const auto entry = std::ranges::find(row, joint, &Entry::joint);
    if (entry == row.end()) return 0;
    const float value = entry->value;
    row.erase(entry);
    --stored_;
    return value;
  }

  void Put(Row& row, Joint joint, float value) {
    if (value == 0) return;
    row.insert(std::ranges::upper_bound(row, value, std::greater(), &Entry::value), {joint, value});
    ++stored_;
  }

  // "North+NoOp+GetGold".
  [[nodiscard]] std::string Name(Joint joint) const {
    Names parts;
    for (int member = 0; member < brief_.seats; ++member) {
      parts.push_back(MemberActions(brief_, member)[space_.Part(joint, member)]);
    }
    return Join(parts, "+");
  }

  const SeatBrief& brief_;
  Space space_;
  float alpha_;
  float gamma_;
  StateIndex index_;
  std::vector<Row> rows_;
  int row_ = 0;  // Of the last state seen in training.
  std::uint64_t entries_ = 0;
  std::uint64_t stored_ = 0;
};

}  // namespace dooq
