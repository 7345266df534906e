#pragma once

#include <vector>

#include "core/learner.h"
#include "core/shift.h"

namespace dooq {

// Finds abstract trajectories in successful episodes (Figure 1 of the abstract-trajectories paper),
// and keeps those that are active: found, heard or given, and not discarded since.
class Discovery {
 public:
  explicit Discovery(const SeatBrief& brief);

  // Follows one training move. Returns whether the active set changed.
  bool Observe(AbstractState before, const Observation& result, std::vector<Trajectory>& outbox) {
    if (!brief_.agent.discovers()) return false;
    const AbstractState after = result.state();
    for (std::size_t i = 0; i < after.size(); ++i) {
      if (((before[i] ^ after[i]) & ~unnamed_[i]) == 0) continue;
      Record(before, after);
      break;
    }
    return result.ended() && EndEpisode(result.succeeded(), outbox);
  }

  // Returns whether the active set changed.
  bool Hear(const Trajectory& trajectory);

  // In ascending order.
  [[nodiscard]] const std::vector<Shift>& active() const { return active_; }

  void Persist(Archive& archive) { archive(episode_, changes_, window_, active_, heard_, sent_); }

 private:
  void Record(AbstractState before, AbstractState after);
  bool EndEpisode(bool succeeded, std::vector<Trajectory>& outbox);
  [[nodiscard]] bool ChangesOften(int property) const;
  [[nodiscard]] std::vector<Shift> ListFrequent() const;

  const SeatBrief& brief_;
  std::vector<Word> unnamed_;  // The bits that are no property, such as a position.
  std::vector<Shift> episode_;
  std::vector<int> changes_;                // In this episode, by property.
  std::vector<std::vector<Shift>> window_;  // The last successful episodes, oldest first.
  std::vector<Shift> active_;
  std::vector<Shift> heard_;  // In ascending order.
  int sent_ = 0;
};

}  // namespace dooq
