#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

#include "core/domain.h"
#include "core/trajectory.h"

namespace dooq {

// One trial of one variant: the unit of work, of checkpoints and of results.
struct Job {
  int variant = 0;
  int trial = 0;

  auto operator<=>(const Job&) const = default;
};

// Returns are the mean over a world's seats.
struct Episode {
  int steps = 0;
  Outcome outcome = Outcome::kRunning;
  double total = 0;
  double discounted = 0;

  void Persist(Archive& archive) { archive(steps, outcome, total, discounted); }
};

// The means over the episodes of one evaluation.
struct Evaluation {
  int episode = 0;       // Training episodes finished before it.
  bool optimal = false;  // Each of its episodes succeeded in the optimal number of steps.
  double steps = 0;
  double total = 0;
  double discounted = 0;
  double entries = 0;

  void Persist(Archive& archive) { archive(episode, optimal, steps, total, discounted, entries); }
};

// Enough to play one episode again: where its chance stood, and what the seats did.
struct Tape {
  static constexpr int kSteps = 5000;  // The rest of a longer episode is not recorded.

  int episodes = 0;                   // Training episodes finished before it.
  bool evaluation = false;            // It is the first episode of an evaluation.
  Random chance;                      // The training stream before the episode.
  std::vector<std::uint8_t> actions;  // By step, then seat.

  void Persist(Archive& archive) { archive(episodes, evaluation, chance, actions); }
};

struct WorldResult {
  std::vector<Episode> training;
  std::vector<Evaluation> evaluations;
  std::vector<Tape> tapes;  // Of trial 0 only: its first episode and its final one.

  void Persist(Archive& archive) { archive(training, evaluations, tapes); }
};

struct TrialResult {
  Job job;
  std::vector<WorldResult> worlds;
  std::vector<Broadcast> broadcasts;
  std::uint64_t joint_steps = 0;  // Evaluation included.
};

// A trial between two rounds: enough to go on with it in any lane of any mode.
struct Snapshot {
  Job job;
  std::string server;               // Worlds, streams, results so far and the trajectory log.
  std::vector<std::string> agents;  // By world, then seat.
  bool final = false;               // The trial is over, and these are its learned policies.

  void Persist(Archive& archive) { archive(job, server, agents, final); }
};

}  // namespace dooq
