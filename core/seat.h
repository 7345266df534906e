#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/learner.h"

namespace dooq {

// A trial enters a lane.
struct TrialStart {
  std::uint64_t ticket = 0;  // Names this attempt at the trial on the bus.
  int variant = 0;
  int trial = 0;
  Seed seed;                         // Of this seat in this trial.
  std::optional<std::string> state;  // From Seat::Save, to go on from there.
};

// An agent's answer to one batch of rows.
struct Answer {
  std::vector<Action> actions;  // One for each lane. Only those that were asked for are read.
  std::vector<std::pair<int, Trajectory>> broadcasts;  // With their lanes.
  std::vector<std::pair<int, TableSize>> sizes;        // After a training episode, with the lane.
  // Set it in Ask unless the actions are in place and are all there is. Most rounds of an embedded
  // run then need no second look at any seat.
  bool more = false;
};

// The cycle's view of an agent that plays one seat in all lanes. LocalSeat calls learners directly,
// and RemoteSeat talks to a process.
class Seat {
 public:
  virtual ~Seat() = default;

  // Puts a fresh or a restored agent in a lane, in place of any other.
  virtual void Begin(int lane, TrialStart start) = 0;

  // The agent must know entry `index` of the lane's trajectory log before it next acts.
  virtual void Deliver(int lane, int index, const Broadcast& entry) = 0;

  // Sends one row for each lane. `answer` is filled in once Await returns, so that all seats of a
  // cycle can think at once.
  virtual void Ask(std::span<const Word> rows, Answer& answer) = 0;
  virtual void Await() {}

  // The agent's state in a lane, or nothing if it cannot save.
  virtual std::optional<std::string> Save(int lane) = 0;

  // Frees a lane.
  virtual void End(int lane) = 0;
};

}  // namespace dooq
