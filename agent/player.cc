#include "agent/player.h"

namespace dooq {

Player::Player(const LearnerKind& kind, const SeatBrief& brief, Seed seed)
    : learner_(kind.make(brief)),
      state_words_(brief.layout.words),
      training_(seed.With("training")),
      epsilon_(brief.agent.epsilon),
      brief_(brief),
      evaluation_seed_(seed.With("evaluation")) {
  RewindEvaluation();
}

void Player::Deliver(int index, const Broadcast& entry) {
  if (index < delivered_) return;
  delivered_ = index + 1;
  if (entry.world != brief_.world_index || entry.seat != brief_.seat) {
    due_.push_back(entry.trajectory);
  }
}

Action Player::EndEpisode() {
  epsilon_ *= brief_.agent.epsilon_decay;
  ++episodes_;
  RewindEvaluation();
  return kNoAction;
}

void Player::HearDue() {
  for (const Trajectory& trajectory : due_) learner_->Hear(trajectory);
  due_.clear();
}

}  // namespace dooq
