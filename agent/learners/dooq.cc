// Distributed Object-Oriented Q-learning: Algorithm 1 of the MOO-MDP paper.

#include "agent/learners/dooq.h"

#include "agent/learners.h"
#include "agent/options.h"
#include "agent/tabular_learner.h"

namespace dooq {
namespace {

class Dooq final : public TabularLearner<Dooq> {
 public:
  explicit Dooq(const SeatBrief& brief)
      : TabularLearner(brief, static_cast<int>(brief.actions.size())),
        gamma_(static_cast<float>(brief.agent.gamma)) {}

  Action Choose(int row, ActionSet legal, double epsilon, Random& random) const {
    return DooqChoose(table_, row, legal, epsilon, random);
  }

  void Update(int row, Action action, const Observation& result, int next) {
    const float future = result.terminated() ? 0 : DooqValue(table_, next);
    DooqUpdate(table_, row, action, static_cast<float>(result.reward()) + gamma_ * future);
  }

 private:
  float gamma_;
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
