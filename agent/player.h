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

  // Answers one row that is not idle. After the end of an episode it returns kNoAction.
  Action Play(const Word* row) {
    const Observation seen(row, state_words_);
    if (census_) Count(seen);
    if (seen.evaluating()) return learner_->Act(seen, seen.blind() ? 1 : 0, evaluation_);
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

  void Persist(Archive& archive);

 private:
  struct Census;

  void Count(const Observation& seen);
  Action EndEpisode();
  void HearDue();

  std::unique_ptr<Learner> learner_;
  std::unique_ptr<Census> census_;  // Null without agent.count_evaluated.
  int state_words_;
  Random training_;
  Random evaluation_;
  double epsilon_;
  std::vector<Trajectory> due_;
  int episodes_ = 0;
  int delivered_ = 0;
  const SeatBrief& brief_;
  Seed evaluation_seed_;
};

}  // namespace dooq
