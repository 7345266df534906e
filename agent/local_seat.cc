#include "agent/local_seat.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"

namespace dooq {

LocalSeat::LocalSeat(Post post, const std::vector<LearnerKind>& kinds, int lanes)
    : post_(std::move(post)), row_words_(post_.RowWords()), lanes_(lanes), players_(lanes) {
  for (const auto& brief : post_.briefs) {
    kinds_.emplace_back();
    if (!brief) continue;
    const auto kind = std::ranges::find(kinds, brief->agent.learner, &LearnerKind::name);
    if (kind == kinds.end()) {
      throw InputError(fmt::format("seat '{}' needs the learner '{}', which this program lacks",
                                   post_.name, brief->agent.learner));
    }
    kinds_.back() = *kind;
  }
}

void LocalSeat::Begin(int lane, TrialStart start) {
  players_[lane] =
      std::make_unique<Player>(kinds_[start.variant], *post_.briefs[start.variant], start.seed);
  if (start.state) Archive::Load(*start.state, *players_[lane]);
}

void LocalSeat::Deliver(int lane, int index, const Broadcast& entry) {
  players_[lane]->Deliver(index, entry);
}

void LocalSeat::Ask(std::span<const Word> rows, Answer& answer) {
  // The loop would take a third of the time of one lane, which is the default of embedded mode.
  if (lanes_ == 1) return Play(0, rows.data(), answer);
  PlayAll(rows.data(), answer);
}

void LocalSeat::PlayAll(const Word* row, Answer& answer) {
  for (int lane = 0; lane < lanes_; ++lane, row += row_words_) Play(lane, row, answer);
}

inline void LocalSeat::Play(int lane, const Word* row, Answer& answer) {
  if ((row[row::kStatus] & row::kEvaluating) != 0) {
    Action& action = answer.actions[lane];
    action = players_[lane]->Evaluate(row);
  } else if (row[row::kStatus] != static_cast<Word>(Status::kIdle)) {
    Train(lane, row, answer);
  }
}

void LocalSeat::Train(int lane, const Word* row, Answer& answer) {
  Player& player = *players_[lane];
  const Action action = answer.actions[lane] = player.Train(row);
  if (action == kNoAction || player.overdue() || !player.learner().outbox().empty()) [[unlikely]] {
    AddNotes(lane, answer);
  }
}

void LocalSeat::AddNotes(int lane, Answer& answer) const {
  Learner& learner = players_[lane]->learner();
  answer.more = true;
  answer.sizes.emplace_back(lane, players_[lane]->Size());
  for (Trajectory& trajectory : learner.outbox()) {
    answer.broadcasts.emplace_back(lane, std::move(trajectory));
  }
  learner.outbox().clear();
}

std::optional<std::string> LocalSeat::Save(int lane) { return Archive::Save(*players_[lane]); }

}  // namespace dooq
