#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/check/rig.h"
#include "env_server/stage.h"

namespace dooq {

// A short trial in a real world, where the agent's teammates act at random.
struct Sketch {
  Sketch(const Candidate& candidate, int variant, std::uint64_t seed);

  int variant;
  std::uint64_t seed;
  const SeatBrief& brief;
  Stage stage;
  Random training;
  Random evaluation;
  bool evaluates = false;  // After each training episode.
  bool evaluating = false;
  int quota = 0;  // Its lane is idle once it has taken so many training actions.
  std::vector<Action> taken;
  std::uint64_t ticket = 0;
};

// Plays sketches through a rig, from a reset of all lanes on.
class Rehearsal {
 public:
  Rehearsal(Rig& rig, int lanes);

  // Ends the lane's sketch, if it has one, and begins another.
  Sketch& Begin(int lane, int variant, std::uint64_t seed);
  // Goes on with a sketch of another rehearsal.
  Sketch& Restore(int lane, std::unique_ptr<Sketch> sketch, const std::string& state);
  std::unique_ptr<Sketch> Release(int lane) { return std::move(lanes_[lane]); }
  // Nothing if the agent does not save.
  std::optional<std::string> Save(int lane);

  // The next request says that so many entries of the lane's log are due.
  void MakeDue(int lane, int count);
  // Sends one row for each lane. False if all are idle.
  bool Show();
  // Takes the reply, and returns it.
  wire::Reply Advance();
  void Play();

  // The first of each kind. Play goes on after them, so that they fail only their own rule.
  std::string illegal_action;
  std::string bad_note;

 private:
  Sketch& Enter(int lane, std::unique_ptr<Sketch> sketch, bool restored);
  void Send();
  [[nodiscard]] bool Shown(std::size_t lane) const;
  void Act(Sketch& sketch, Action action);
  void CheckNotes(const wire::Reply& reply);

  Rig& rig_;
  std::size_t row_words_;
  std::vector<std::unique_ptr<Sketch>> lanes_;
  std::vector<Word> unseen_;  // Takes the teammates' rows.
  wire::Request next_;
};

}  // namespace dooq
