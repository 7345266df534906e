// Distributed Object-Oriented Q-learning: Algorithm 1 of the MOO-MDP paper.

#include "agent/learners/dooq.h"

#include "agent/learners.h"
#include "agent/options.h"

namespace dooq {
namespace {

class Dooq final : public Learner {
 public:
  explicit Dooq(const SeatBrief& brief)
      : brief_(brief),
        gamma_(static_cast<float>(brief.agent.gamma)),
        table_(brief.layout.words, static_cast<int>(brief.actions.size())) {}

  Action Act(const Observation& seen, double epsilon, Random& random) override {
    if (seen.evaluating()) return Choose(table_.Find(seen.state()), seen, epsilon, random);
    if (seen.starts()) row_ = table_.Meet(seen.state(), seen.legal());
    return action_ = Choose(row_, seen, epsilon, random);
  }

  void Learn(const Observation& result) override {
    const int next = table_.Meet(result.state(), result.legal());
    const float future = result.terminated() ? 0 : DooqValue(table_, next);
    DooqUpdate(table_, row_, action_, static_cast<float>(result.reward()) + gamma_ * future);
    row_ = next;
  }

  [[nodiscard]] TableSize Size() const override { return table_.Size(); }
  void ListTable(const std::function<void(const TableRow&)>& visit) const override {
    table_.List(brief_.actions, visit);
  }
  void Persist(Archive& archive) override { archive(table_, row_, action_); }

 private:
  Action Choose(int row, const Observation& seen, double epsilon, Random& random) const {
    return DooqChoose(table_, row, seen.legal(), epsilon, random);
  }

  const SeatBrief& brief_;
  float gamma_;
  QTable table_;
  int row_ = 0;  // Of the state in which the last training action was taken.
  Action action_ = kNoAction;
};

// Options come and go, so the policy may not be among the choices that V ranges over.
void UpdateAmong(const AgentSettings& /*agent*/, QTable& table, int row, Action choice,
                 float target, ActionSet among) {
  DooqUpdate(table, row, choice, target, [&] { return FindBest(table.values(row), among).value; });
}

std::unique_ptr<Learner> MakeDooq(const SeatBrief& brief) {
  if (brief.agent.trajectories == TrajectoryMode::kOff) return std::make_unique<Dooq>(brief);
  return MakeOptionLearner(
      brief, {.success = 1, .gamma = static_cast<float>(brief.agent.gamma), .update = UpdateAmong});
}

}  // namespace

LearnerKind DooqKind() {
  return {.name = "dooq",
          .summary = "Distributed Q-learning on the abstract state κ(s, z)",
          .make = MakeDooq,
          .takes_negative_rewards = false,
          .takes_trajectories = true};
}

LearnerKind DqlKind() {
  LearnerKind kind = DooqKind();
  kind.name = "dql";
  kind.summary = "Distributed Q-learning on the concrete state: dooq with Γ empty";
  kind.keeps_ids = true;
  return kind;
}

}  // namespace dooq
