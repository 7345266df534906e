// Single-agent Q-learning (Section V of the MOO-MDP paper): one controller sees what every seat
// sees and acts for them all.

#include <limits>

#include "agent/joint_q.h"
#include "agent/learners.h"
#include "core/limits.h"

namespace dooq {
namespace {

// The space in which one member acts and the others wait.
class Turns {
 public:
  explicit Turns(const SeatBrief& brief) : members_(brief.seats), wait_(brief.wait_action) {}

  [[nodiscard]] Action Part(Joint turn, int member) const {
    return member == Mover(turn) ? Move(turn) : wait_;
  }
  [[nodiscard]] static bool IsLegal(Joint turn, const Observation& seen) {
    return MemberLegal(seen, Mover(turn)).Contains(Move(turn));
  }
  [[nodiscard]] int CountLegal(const Observation& seen) const {
    int count = 0;
    for (int member = 0; member < members_; ++member) count += Moves(seen, member).size();
    return count;
  }
  Joint PickLegal(const Observation& seen, Random& random) const {
    int skip = random.Below(CountLegal(seen));
    int member = 0;
    while (skip >= Moves(seen, member).size()) skip -= Moves(seen, member++).size();
    return member * limits::kActions + Moves(seen, member).Pick(random);
  }

 private:
  static int Mover(Joint turn) { return static_cast<int>(turn / limits::kActions); }
  static Action Move(Joint turn) { return static_cast<Action>(turn % limits::kActions); }
  [[nodiscard]] ActionSet Moves(const Observation& seen, int member) const {
    return MemberLegal(seen, member).Without(wait_);
  }

  int members_;
  Action wait_;
};

template <typename Space>
class Saql final : public JointQ<Space> {
 public:
  using JointQ<Space>::JointQ;

  Action Act(const Observation& seen, double epsilon, Random& random) override {
    this->Notice(seen);
    const Joint joint =
        random.Chance(epsilon) ? this->space().PickLegal(seen, random) : this->Greedy(seen, random);
    if (!seen.evaluating()) joint_ = joint;
    return InMixedRadix(joint);
  }

  void Learn(const Observation& result) override { this->Update(joint_, result); }

  void Persist(Archive& archive) override {
    JointQ<Space>::Persist(archive);
    archive(joint_);
  }

 private:
  // a0 + n0 (a1 + n1 (...)), as the server takes it.
  [[nodiscard]] Action InMixedRadix(Joint joint) const {
    Action action = 0;
    for (int member = this->brief().seats - 1; member >= 0; --member) {
      const auto radix = static_cast<Action>(MemberActions(this->brief(), member).size());
      action = action * radix + this->space().Part(joint, member);
    }
    return action;
  }

  Joint joint_ = 0;
};

std::unique_ptr<Learner> MakeSaql(const SeatBrief& brief) {
  if (brief.wait_action == kNoAction) return std::make_unique<Saql<JointActions>>(brief);
  return std::make_unique<Saql<Turns>>(brief);
}

// With turns the table stays small, but the answer must still fit in one Action.
std::string SaqlObjection(const SeatBrief& brief) {
  if (brief.wait_action == kNoAction) return JointActions::Objection(brief);
  return JointActions::Objection(brief, std::numeric_limits<Action>::max());
}

}  // namespace

LearnerKind SaqlKind() {
  return {.name = "saql",
          .summary = "Q-learning by one controller that holds every seat",
          .make = MakeSaql,
          .needs = Needs::kWholeTeam,
          .objection = SaqlObjection};
}

}  // namespace dooq
