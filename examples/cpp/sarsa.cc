// SARSA as a custom agent.

#include "agent/kit.h"
#include "agent/q_table.h"

namespace {

class Sarsa final : public dooq::Learner {
 public:
  explicit Sarsa(const dooq::SeatBrief& brief)
      : gamma_(brief.agent.gamma),
        alpha_(dooq::CustomSettings(brief).Number("alpha", 0.5, 0, 1)),
        table_(brief.layout.words, static_cast<int>(brief.actions.size())) {}

  dooq::Action Act(const dooq::Observation& seen, double epsilon, dooq::Random& random) override {
    const int row = seen.evaluating() ? table_.Find(seen.state()) : Meet(seen);
    const bool explore = row == dooq::StateIndex::kUnknown || random.Chance(epsilon);
    const dooq::Action action = (explore ? seen.legal() : Best(row, seen).choices).Pick(random);
    if (seen.evaluating()) return action;
    if (!seen.starts()) Update(seen.reward(), table_.values(row)[action]);
    row_ = row;
    return action_ = action;
  }

  // Within an episode the update waits for the next action.
  void Learn(const dooq::Observation& result) override {
    if (!result.ended()) return;
    Update(result.reward(), result.terminated() ? 0 : Best(Meet(result), result).value);
  }

  [[nodiscard]] dooq::TableSize Size() const override { return table_.Size(); }
  void Persist(dooq::Archive& archive) override { archive(table_, row_, action_); }

 private:
  int Meet(const dooq::Observation& seen) { return table_.Meet(seen.state(), seen.legal()); }

  [[nodiscard]] dooq::Best Best(int row, const dooq::Observation& seen) const {
    return dooq::FindBest(table_.values(row), seen.legal());
  }

  void Update(double reward, double future) {
    float& value = table_.values(row_)[action_];
    value += static_cast<float>(alpha_ * (reward + gamma_ * future - value));
  }

  double gamma_;
  double alpha_;
  dooq::QTable table_;
  int row_ = 0;
  dooq::Action action_ = dooq::kNoAction;
};

}  // namespace

int main() { return dooq::Play<Sarsa>(); }
