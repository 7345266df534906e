#pragma once

#include <array>
#include <optional>
#include <vector>

#include "agent/scout/search.h"

namespace dooq::scout {

// The reasons to go somewhere.
enum class Task {
  kExplore,         // A place that no move has tried.
  kFinish,          // The goal, by a way shorter than the best episode.
  kRetryDeadly,     // A place that has only killed, with properties that are new to it.
  kProbe,           // The same, without something that may be a poison.
  kRetryPromising,  // A place that has only bumped and may hide more, with new properties.
  kRetryRest,       // Any other that has only bumped.
  kAudit,           // A move whose result has only been guessed.
};

struct Duty {
  Stance stance;
  Task task;
};

// Finds the shortest way to the goal of a world with one seat, one start and no chance, in which
// only the goal pays. It charts the world, and does the first duty of a list that the chart has
// work for. When none has, the best episode is the shortest that the chart's assumptions allow.
class Scout {
 public:
  static bool Suits(const SeatBrief& brief);
  explicit Scout(const SeatBrief& brief);

  // kNoAction and false mean that the scout cannot go on in this world.
  Action Act(const Observation& seen, Random& random);
  bool Learn(Action action, const Observation& result, std::vector<Trajectory>& outbox);

  void Hear(const Trajectory& trajectory);

  // The actions of the shortest successful episode.
  [[nodiscard]] const std::vector<Action>& best() const { return best_; }

  [[nodiscard]] std::size_t bytes() const { return chart_.bytes(); }
  void Persist(Archive& archive);

 private:
  using Way = std::vector<Action>;

  Way Plan(Random& random);
  Way Perform(Duty duty, const Position& from, Random& random);
  Way Retry(Duty duty, const Position& from, Random& random);
  Way Gather(Stance stance, Flags wanted, int errand, Random& random);
  Way EndEpisode(Stance stance, Random& random);

  Way Find(const Theory& theory, const Position& from, const Query& query, Random& random);
  const Theory& TheoryOf(Stance stance, bool probing = false);
  [[nodiscard]] bool Reaches(const Attempt& attempt) const;
  [[nodiscard]] bool Due(Duty duty) const;
  [[nodiscard]] bool AtStart() const { return chart_.here().steps == 0; }
  void Reconsider(bool conditions);

  const SeatBrief& brief_;
  Chart chart_;
  Hints hints_;
  Way best_;
  double prize_ = 0;  // What the goal pays.

  Way episode_;           // The actions so far.
  Way plan_;              // Those to come, the next one last.
  int duty_ = 0;          // The duties before this one have no work left in this episode.
  bool settled_ = false;  // None has any in later episodes either.
  Flags ungathered_ = 0;  // Properties that are out of this episode's reach.

  // Neither is state: theories follow from the chart and the hints.
  std::array<std::optional<Theory>, 6> theories_;
  Search search_;
};

}  // namespace dooq::scout
