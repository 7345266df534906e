#pragma once

#include <cstdint>
#include <string>

namespace dooq::maze {

struct Recipe {
  std::uint64_t seed = 1;
  int width = 12;
  int height = 12;
  int obstacles = 3;   // On the way from the start to the exit.
  int shortcuts = 0;   // More obstacles, in the walls between rooms.
  int irrelevant = 3;  // Items that open nothing.
  int starts = 1;
  bool petrol = false;
};

// A map as text, of rooms that are joined by gaps. Its exit can be reached. Throws InputError if
// it is too small for what it is to hold.
std::string GenerateMap(const Recipe& recipe);

}  // namespace dooq::maze
