#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/ledger.h"
#include "env_server/world_run.h"

namespace dooq {

// One trial in one lane: its worlds in lockstep, and the log of what their agents broadcast.
//
// A round is a cycle only if the worlds in it train. The other rounds close an episode or evaluate
// while the remaining worlds wait, so measuring never shifts when a trajectory arrives.
class Trial {
 public:
  // Begins the agents, and shows the first rows.
  Trial(const Experiment& experiment, Assignment assignment, std::span<Desk> desks, int lane,
        Ledger& ledger);

  // Takes a trajectory that came with the answer of a post.
  void Collect(int post, Trajectory trajectory);

  // Takes the answers of a round, and shows the rows of the next.
  void Advance();

  [[nodiscard]] bool done() const { return phase_ == Phase::kDone; }
  [[nodiscard]] Job job() const { return job_; }
  // Training episodes finished, summed over the worlds.
  [[nodiscard]] std::int64_t CountEpisodes() const;
  [[nodiscard]] std::uint64_t CountTableBytes() const;

  // Nothing if an agent cannot save.
  std::optional<Snapshot> Save();
  TrialResult TakeResult();
  // Ends the agents, and leaves the lane idle.
  void Leave();

  void Persist(Archive& archive) { archive(worlds_, phase_, cycle_, log_, delivered_); }

 private:
  struct Member {
    const SeatBrief* brief;
    Desk* desk;
  };

  void ChooseRound();
  void Show();
  [[gnu::noinline]] void SortLog();
  [[gnu::noinline]] void DeliverLog(int from);

  const Experiment& experiment_;
  Job job_;
  std::uint64_t ticket_;
  int lane_;
  Ledger& ledger_;
  std::vector<Member> members_;

  // A vector of worlds whose length is not stored.
  struct Worlds : std::vector<WorldRun> {
    void Persist(Archive& archive) {
      for (WorldRun& world : *this) archive(world);
    }
  } worlds_;
  Phase phase_ = Phase::kTraining;  // Of the present round.
  std::int64_t cycle_ = 0;
  std::vector<Broadcast> log_;
  int delivered_ = 0;  // Later entries are of this cycle, and not yet in order.
};

}  // namespace dooq
