#pragma once

#include <string>
#include <vector>

namespace dooq {

// Counted from the bottom left. North is y + 1.
struct Cell {
  int x = 0;
  int y = 0;

  bool operator==(const Cell&) const = default;
};

// An object on the grid.
struct Piece {
  std::string kind;  // "miner", "boat", "exit".
  char glyph = '?';
  Cell cell;
  int seat = -1;  // Set if an agent plays it.
};

// A concrete state as people see it. One renderer draws it for every grid domain. Agents never
// receive it.
struct Scene {
  int width = 0;  // 0 if the world is not a grid.
  int height = 0;
  std::vector<Cell> blocks;       // Cells that are solid wall.
  std::vector<Cell> north_walls;  // Cells with a thin wall on that side.
  std::vector<Cell> east_walls;
  std::vector<Piece> pieces;  // A later one is drawn over an earlier one.
  int sight = 0;              // How many cells far a seat sees, or 0 for all.
};

// The scene as lines of text, north at the top.
std::string FormatScene(const Scene& scene);

}  // namespace dooq
