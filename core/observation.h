#pragma once

#include <bit>
#include <cstdint>

#include "core/action.h"
#include "core/layout.h"

namespace dooq {

// Where an episode stands. The values are those of the protocol.
enum class Status : std::uint8_t {
  kIdle = 0,        // The lane has nothing for this seat.
  kStart = 1,       // The first observation of an episode.
  kRunning = 2,     // The result of the last action; the episode goes on.
  kTerminated = 3,  // The episode is over, and the value of this state is 0.
  kTruncated = 4,   // The episode was cut off, and this state keeps its value.
};

// One seat's observation in one lane is a row of words, the same in memory and on the wire.
namespace row {

inline constexpr int kStatus = 0;  // A Status in the low byte, with the flags below.
inline constexpr int kReward = 1;  // A double.
inline constexpr int kLegal = 2;   // An ActionSet.
inline constexpr int kState = 3;   // Layout::words words, then kTeammateWords for each teammate.
inline constexpr int kTeammateWords = 2;  // Its legal actions, and its last action.

inline constexpr Word kEvaluating = 1 << 8;
inline constexpr Word kSuccess = 1 << 9;
inline constexpr Word kBlind = 1 << 10;

}  // namespace row

// A view of one row: all that an agent learns about its world.
class Observation {
 public:
  Observation(const Word* row, int state_words) : row_(row), state_words_(state_words) {}

  [[nodiscard]] Status status() const { return static_cast<Status>(row_[row::kStatus] & 0xff); }
  [[nodiscard]] bool starts() const { return status() == Status::kStart; }
  [[nodiscard]] bool terminated() const { return status() == Status::kTerminated; }
  [[nodiscard]] bool ended() const { return status() >= Status::kTerminated; }

  // The episode is an evaluation: act greedily, and change nothing that training depends on.
  [[nodiscard]] bool evaluating() const { return (row_[row::kStatus] & row::kEvaluating) != 0; }
  // The episode ended in a goal state.
  [[nodiscard]] bool succeeded() const { return (row_[row::kStatus] & row::kSuccess) != 0; }
  // The seat sees no other object, and its domain asks for a random action.
  [[nodiscard]] bool blind() const { return (row_[row::kStatus] & row::kBlind) != 0; }

  [[nodiscard]] double reward() const { return std::bit_cast<double>(row_[row::kReward]); }
  [[nodiscard]] ActionSet legal() const { return ActionSet(row_[row::kLegal]); }
  [[nodiscard]] AbstractState state() const {
    return {row_ + row::kState, static_cast<std::size_t>(state_words_)};
  }

  // Only for learners that need their team. Legal actions are in the order in which this state
  // lists the teammates, last actions in the order of the state before.
  [[nodiscard]] ActionSet teammate_legal(int i) const { return ActionSet(teammate(i)[0]); }
  [[nodiscard]] Action teammate_action(int i) const { return static_cast<Action>(teammate(i)[1]); }

 private:
  [[nodiscard]] const Word* teammate(int i) const {
    return row_ + (row::kState + state_words_ + i * row::kTeammateWords);
  }

  const Word* row_;
  int state_words_;
};

}  // namespace dooq
