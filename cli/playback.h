#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "agent/player.h"
#include "coordinator/report/film.h"
#include "env_server/world_run.h"

namespace dooq {

// Plays episodes of one world of a finished trial: from a tape, or with agents of this process.
class Playback {
 public:
  // Sees each frame until it returns false.
  using Watcher = std::function<bool(const Frame&)>;

  Playback(const Experiment& experiment, Job job, int world);

  // Seats the agents as `policies` has them, or without it as they began. Throws InputError if a
  // seat is external.
  void Cast(const Snapshot* policies);

  // The episode of a tape. Agents that are cast take the place of its actions.
  Episode Replay(const Tape& tape, const Watcher& watch);

  // The next greedy episode of the agents that are cast.
  Episode Evaluate(EvaluationStreams& streams, const Watcher& watch = {});

  [[nodiscard]] const WorldPlan& plan() const { return plan_; }
  [[nodiscard]] bool external() const;
  // Whether the agents can be cast, and may have options to show.
  [[nodiscard]] bool MayRunOptions() const;
  // Of the first seat only, where one controller holds all.
  [[nodiscard]] const std::vector<std::unique_ptr<Player>>& players() const { return players_; }

 private:
  Episode Play(Random& chance, bool evaluating, std::span<const std::uint8_t> tape,
               const Watcher& watch);
  void AskPlayers(bool evaluating);
  [[nodiscard]] Frame Shoot() const;

  const Experiment& experiment_;
  Job job_;
  int world_;
  const WorldPlan& plan_;
  Stage stage_;
  std::vector<std::unique_ptr<Player>> players_;
  std::vector<std::vector<Word>> rows_;
  std::vector<Word*> row_starts_;
  std::vector<Action> joint_;
};

}  // namespace dooq
