#pragma once

#include <memory>
#include <vector>

#include "core/learner.h"

namespace dooq {

// One learner in one trial, with what all learners need alike: ε and its decay, the two random
// streams, and the trajectories that are due.
class Player {
 public:
  Player(const LearnerKind& kind, const SeatBrief& brief, Seed seed);
  ~Player();

  // Each answers one row that is not idle. Play takes both kinds.
  Action Play(const Word* row) {
    return (row[row::kStatus] & row::kEvaluating) != 0 ? Evaluate(row) : Train(row);
  }
  Action Evaluate(const Word* row) {
    const Observation& seen = See(row);
    return learner_->Act(seen, seen.blind() ? 1 : 0, evaluation_);
  }
  // After the end of an episode it returns kNoAction.
  Action Train(const Word* row) {
    const Observation& seen = See(row);
    ++steps_;
    if (!seen.starts()) learner_->Learn(seen);
    if (seen.ended()) return EndEpisode();
    if (!due_.empty()) HearDue();
    return learner_->Act(seen, seen.blind() ? 1 : epsilon_, training_);
  }

  // Takes the trial's log in order. Entries that a restored player has had are ignored.
  void Deliver(int index, const Broadcast& entry);

  // An evaluation draws the same numbers however many others came before it.
  void RewindEvaluation() { evaluation_ = Random(evaluation_seed_.With(episodes_)); }

  [[nodiscard]] Learner& learner() const { return *learner_; }

  [[nodiscard]] TableSize Size() const;
  // Now and then, so that the memory limit also hears of the size in a long episode.
  [[nodiscard]] bool overdue() const { return steps_ == 0; }

  void Persist(Archive& archive);

 private:
  struct Census;

  const Observation& See(const Word* row) {
    seen_ = Observation(row, state_words_);
    if (census_) [[unlikely]]
      Count(seen_);
    return seen_;
  }
  [[gnu::noinline]] void Count(const Observation& seen);
  Action EndEpisode();
  void HearDue();

  std::unique_ptr<Learner> learner_;
  std::unique_ptr<Census> census_;  // Null without agent.count_evaluated.
  int state_words_;
  Observation seen_{nullptr, 0};
  Random training_;
  Random evaluation_;
  double epsilon_;
  std::vector<Trajectory> due_;
  int episodes_ = 0;
  int delivered_ = 0;
  std::uint16_t steps_ = 0;
  const SeatBrief& brief_;
  Seed evaluation_seed_;
};

}  // namespace dooq
