#pragma once

#include <optional>

#include "env_server/domains/maze/map.h"

namespace dooq::maze {

struct Solution {
  bool impossible = false;
  std::optional<int> steps;  // Of the shortest way out. Unknown if the maze is too large to search.
};

// Searches all joint actions breadth first, over the properties that can change the outcome.
Solution Solve(const Map& map);

}  // namespace dooq::maze
