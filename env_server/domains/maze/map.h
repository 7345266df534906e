#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/scene.h"
#include "env_server/domains/maze/kinds.h"

namespace dooq::maze {

inline constexpr int kMaxObjects = 256;  // Items and obstacles in one map.
inline constexpr std::string_view kReservedSymbols = "#.SE+-|";

// What lies in a cell: one of these, or the index of an object.
using Tile = std::int16_t;
inline constexpr Tile kFloor = -1;
inline constexpr Tile kWall = -2;
inline constexpr Tile kExit = -3;

// An item or an obstacle.
struct Object {
  int kind = 0;
  int place = 0;
};

// All that never changes in a maze. A place is an index into `tiles`, which has a ring of walls
// around the map, so that no move needs a test for the edge.
struct Map {
  int width = 0;
  int height = 0;
  std::vector<Kind> kinds;
  std::vector<Tile> tiles;
  std::vector<Object> objects;  // Kind by kind, in reading order.
  std::vector<int> starts;      // One for each seat, in reading order.
  std::array<int, 4> strides;   // To the next place north, east, south and west.

  [[nodiscard]] int PlaceOf(Cell cell) const { return (cell.y + 1) * (width + 2) + cell.x + 1; }
  [[nodiscard]] Cell CellOf(int place) const {
    return {place % (width + 2) - 1, place / (width + 2) - 1};
  }
  [[nodiscard]] const Kind& KindOf(int object) const { return kinds[objects[object].kind]; }
  [[nodiscard]] int Count(int kind) const;
  // The kinds of which the map has an object.
  [[nodiscard]] KindSet Present() const;
};

// Reads a map as text, one character for each cell. Throws InputError.
Map ParseMap(const File& file, std::vector<Kind> kinds);

}  // namespace dooq::maze
