// Multiagent Q-learning (Section V of the MOO-MDP paper): each agent learns the values of joint
// actions, and trusts its teammates to play their parts of the best one.

#include "agent/joint_q.h"
#include "agent/learners.h"

namespace dooq {
namespace {

class Maql final : public JointQ<JointActions> {
 public:
  using JointQ::JointQ;

  Action Act(const Observation& seen, double epsilon, Random& random) override {
    Notice(seen);
    const Action action =
        random.Chance(epsilon) ? seen.legal().Pick(random) : space().Part(Greedy(seen, random), 0);
    if (!seen.evaluating()) action_ = action;
    return action;
  }

  void Learn(const Observation& result) override {
    Joint joint = space().Place(0, action_);
    for (int member = 1; member < space().members(); ++member) {
      joint |= space().Place(member, result.teammate_action(member - 1));
    }
    Update(joint, result);
  }

  void Persist(Archive& archive) override {
    JointQ::Persist(archive);
    archive(action_);
  }

 private:
  Action action_ = kNoAction;
};

std::unique_ptr<Learner> MakeMaql(const SeatBrief& brief) { return std::make_unique<Maql>(brief); }

}  // namespace

LearnerKind MaqlKind() {
  return {.name = "maql",
          .summary = "Q-learning of joint actions by each agent, which sees what the others do",
          .make = MakeMaql,
          .needs = Needs::kTeamActions,
          .objection = [](const SeatBrief& brief) { return JointActions::Objection(brief); }};
}

}  // namespace dooq
