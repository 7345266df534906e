#include "agent/player.h"

#include "agent/state_index.h"

namespace dooq {

// The states met in training or evaluation. It is kept apart so that evaluation changes no table.
struct Player::Census {
  StateIndex states;
  std::uint64_t entries = 0;
};

Player::Player(const LearnerKind& kind, const SeatBrief& brief, Seed seed)
    : learner_(kind.make(brief)),
      state_words_(brief.layout.words),
      training_(seed.With("training")),
      epsilon_(brief.agent.epsilon),
      brief_(brief),
      evaluation_seed_(seed.With("evaluation")) {
  RewindEvaluation();
  if (brief.agent.count_evaluated) {
    census_ = std::make_unique<Census>(Census{StateIndex(state_words_)});
  }
}

Player::~Player() = default;

TableSize Player::Size() const {
  const TableSize table = learner_->Size();
  return census_ ? TableSize{census_->entries, table.bytes + census_->states.bytes()} : table;
}

void Player::Persist(Archive& archive) {
  archive(*learner_, training_, evaluation_, epsilon_, episodes_, delivered_, due_);
  if (census_) archive(census_->states, census_->entries);
}

void Player::Count(const Observation& seen) {
  const int known = census_->states.size();
  if (census_->states.Add(seen.state()) == known) census_->entries += learner_->CountEntries(seen);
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
