#pragma once

#include <memory>
#include <vector>

#include "agent/player.h"
#include "core/experiment.h"
#include "core/seat.h"

namespace dooq {

// Plays a post with learners of this process: called by the cycle in embedded mode, and by the
// agent's message loop in an agent process.
class LocalSeat final : public Seat {
 public:
  // Throws InputError if `kinds` lacks a learner that the post names.
  LocalSeat(Post post, const std::vector<LearnerKind>& kinds, int lanes);

  void Begin(int lane, TrialStart start) override;
  void Deliver(int lane, int index, const Broadcast& entry) override;
  void Ask(std::span<const Word> rows, Answer& answer) override;
  std::optional<std::string> Save(int lane) override;
  void End(int lane) override { players_[lane].reset(); }

  // Null in an empty lane.
  [[nodiscard]] Player* player(int lane) const { return players_[lane].get(); }

 private:
  [[gnu::noinline]] void PlayAll(const Word* row, Answer& answer);
  void Play(int lane, const Word* row, Answer& answer);
  [[gnu::noinline]] void Train(int lane, const Word* row, Answer& answer);
  [[gnu::noinline]] void AddNotes(int lane, Answer& answer) const;

  Post post_;
  int row_words_;
  int lanes_;
  std::vector<LearnerKind> kinds_;  // By variant.
  std::vector<std::unique_ptr<Player>> players_;
};

}  // namespace dooq
