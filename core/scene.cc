#include "core/scene.h"

#include "core/text.h"

namespace dooq {

std::string FormatScene(const Scene& scene) {
  if (scene.width == 0) return "";
  // Thin walls need a line and a column between the cells.
  const int pitch = scene.north_walls.empty() && scene.east_walls.empty() ? 1 : 2;
  Names lines((scene.height - 1) * pitch + 1, std::string((scene.width - 1) * pitch + 1, ' '));
  const auto put = [&](Cell cell, char glyph, int east = 0, int north = 0) {
    const int line = (scene.height - 1 - cell.y) * pitch - north;
    const int column = cell.x * pitch + east;
    if (line >= 0 && column < std::ssize(lines[line])) lines[line][column] = glyph;
  };
  for (int y = 0; y < scene.height; ++y) {
    for (int x = 0; x < scene.width; ++x) put({x, y}, '.');
  }
  for (const Cell cell : scene.blocks) put(cell, '#');
  for (const Cell cell : scene.north_walls) put(cell, '-', 0, 1);
  for (const Cell cell : scene.east_walls) put(cell, '|', 1, 0);
  for (const Piece& piece : scene.pieces) put(piece.cell, piece.glyph);
  for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
  return Join(lines, "\n") + "\n";
}

}  // namespace dooq
