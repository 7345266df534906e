// DOO-Q with a model. In a team, or wherever a Scout cannot work, it is DOO-Q over remembered
// transitions that tries untried actions first. Alone in a world without chance, a Scout chooses
// its actions, for as long as the world keeps to the Scout's assumptions.

#include <optional>

#include "agent/learners.h"
#include "agent/learners/dooq.h"
#include "agent/planning_table.h"
#include "agent/scout/scout.h"

namespace dooq {
namespace {

using scout::Scout;

class DooqPlan final : public Learner {
 public:
  explicit DooqPlan(const SeatBrief& brief) : brief_(brief), model_(brief) {
    if (Scout::Suits(brief)) scout_.emplace(brief);
  }

  Action Act(const Observation& seen, double epsilon, Random& random) override {
    if (seen.evaluating()) return Evaluate(seen, epsilon, random);
    if (seen.starts()) row_ = model_.Meet(seen);
    if (scout_) {
      action_ = scout_->Act(seen, random);
      if (action_ != kNoAction) return action_;
      scout_.reset();
    }
    const ActionSet untried = model_.Untried(row_, seen.legal());
    if (!untried.empty() && !seen.blind()) return action_ = untried.Pick(random);
    return action_ = DooqChoose(model_.table(), row_, seen.legal(), epsilon, random);
  }

  void Learn(const Observation& result) override {
    row_ = model_.Learn(row_, action_, result);
    if (scout_ && !scout_->Learn(action_, result, outbox())) scout_.reset();
  }

  void Hear(const Trajectory& trajectory) override {
    if (scout_) scout_->Hear(trajectory);
  }

  [[nodiscard]] TableSize Size() const override {
    TableSize size = model_.Size();
    if (scout_) size.bytes += scout_->bytes();
    return size;
  }

  void ListTable(const std::function<void(const TableRow&)>& visit) const override {
    model_.table().List(brief_.actions, visit);
  }

  void Persist(Archive& archive) override {
    bool scouting = scout_.has_value();
    archive(model_, row_, action_, evaluated_, scouting);
    if (!scouting) scout_.reset();
    if (scouting && !scout_) scout_.emplace(brief_);
    if (scout_) archive(*scout_);
  }

 private:
  // The best episode so far is sure to work again. The table may not be, where κ merges states.
  Action Evaluate(const Observation& seen, double epsilon, Random& random) {
    evaluated_ = seen.starts() ? 0 : evaluated_ + 1;
    if (scout_ && evaluated_ < std::ssize(scout_->best())) {
      const Action action = scout_->best()[evaluated_];
      if (seen.legal().Contains(action)) return action;
    }
    const QTable& table = model_.table();
    return DooqChoose(table, table.Find(seen.state()), seen.legal(), epsilon, random);
  }

  const SeatBrief& brief_;
  PlanningTable model_;
  std::optional<Scout> scout_;
  int row_ = 0;  // Of the state in which the last training action was taken.
  Action action_ = kNoAction;
  int evaluated_ = 0;  // Steps of the evaluation episode.
};

std::unique_ptr<Learner> MakeDooqPlan(const SeatBrief& brief) {
  return std::make_unique<DooqPlan>(brief);
}

std::string Objection(const SeatBrief& brief) {
  if (brief.agent.trajectories == TrajectoryMode::kOptions) {
    return "it has no options; choose trajectories = \"given\"";
  }
  if (brief.agent.trajectories != TrajectoryMode::kOff && !Scout::Suits(brief)) {
    return "it uses trajectories only alone, in a world with one start, no chance and at most 64 "
           "properties; set trajectories = \"off\", or choose the learner dooq";
  }
  return "";
}

}  // namespace

LearnerKind DooqPlanKind() {
  return {.name = "dooq-plan",
          .summary = "DOO-Q that remembers transitions and plans with them",
          .make = MakeDooqPlan,
          .takes_negative_rewards = false,
          .takes_trajectories = true,
          .objection = Objection};
}

}  // namespace dooq
