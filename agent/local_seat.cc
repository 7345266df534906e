#include "agent/local_seat.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"

namespace dooq {

LocalSeat::LocalSeat(Post post, const std::vector<LearnerKind>& kinds, int lanes)
    : post_(std::move(post)), row_words_(post_.RowWords()), players_(lanes) {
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
  // Sizes are also sent whenever this wraps, so that the memory limit holds in long episodes.
  const bool all_sizes = ++rounds_ == 0;
  const Word* row = rows.data();
  Action* action = answer.actions.data();
  for (const std::unique_ptr<Player>& player : players_) {
    if (row[row::kStatus] != static_cast<Word>(Status::kIdle)) {
      *action = player->Play(row);
      if (*action == kNoAction || all_sizes || !player->learner().outbox().empty()) [[unlikely]] {
        AddNotes(static_cast<int>(&player - players_.data()), answer);
      }
    }
    row += row_words_;
    ++action;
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
