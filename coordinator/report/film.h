#pragma once

#include <string>
#include <vector>

#include "core/experiment.h"
#include "core/result.h"

namespace dooq {

// One moment of an episode.
struct Frame {
  Scene scene;
  Episode so_far;
  std::vector<std::vector<Word>> states;  // κ(s, z) of each seat.
  std::vector<Action> actions;            // What the seats do next. Empty at the end.
  Names options;                          // The option behind each action, or "".
};

// "Training episode 1" or "Greedy, after 600 episodes".
std::string DescribeTape(const Tape& tape);
// "goal reached", "failed", "ended" or, for an episode whose tape ran out, "goes on".
std::string_view DescribeOutcome(Outcome outcome);

// An episode packed for the page. Each frame is a list of numbers, stored as its differences from
// the frame before: for each seat its action, its option and the fields that it observes, then for
// each piece its kind, x, y and seat.
struct Film {
  int variant = 0;
  int world = 0;
  std::string title;
  Episode episode;  // The whole of it, though the frames may stop earlier.
  Scene set;        // The first scene.
  Names kinds;      // A glyph, then the name.
  Names options = {""};
  std::vector<std::vector<int>> changes;  // The new length, then pairs of index and value.
  std::vector<double> returns;

  // Adds a frame, and returns how many numbers it took.
  std::size_t Add(const WorldPlan& plan, const Frame& frame);

  std::vector<int> last;  // The numbers of the latest frame.
};

}  // namespace dooq
