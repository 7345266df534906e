#include "env_server/domains/grid.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "core/limits.h"

namespace dooq {

Grid::Grid(Settings& settings, const Shape& defaults) {
  scene_.width = settings.Integer("width", defaults.width, 1, limits::kGridSide);
  scene_.height = settings.Integer("height", defaults.height, 1, limits::kGridSide);
  scene_.north_walls = ReadWalls(settings, "north_walls", defaults.north_walls);
  scene_.east_walls = ReadWalls(settings, "east_walls", {});

  shift_ = static_cast<int>(std::bit_width(static_cast<unsigned>(width() + defaults.margin - 1)));
  for (std::size_t walls = 0; walls < strides_.size(); ++walls) {
    strides_[walls] = {At(0, 1), At(0, -1), At(1, 0), At(-1, 0)};
    for (const Action side : ActionSet(walls)) strides_[walls][side] = 0;
  }
  walls_.resize(At(0, height()));
  for (int x = 0; x < width(); ++x) {
    Block(x, 0, kSouth);
    Block(x, height() - 1, kNorth);
  }
  for (int y = 0; y < height(); ++y) {
    Block(0, y, kWest);
    Block(width() - 1, y, kEast);
  }
  for (const auto [x, y] : scene_.north_walls) {
    Block(x, y, kNorth);
    Block(x, y + 1, kSouth);
  }
  for (const auto [x, y] : scene_.east_walls) {
    Block(x, y, kEast);
    Block(x + 1, y, kWest);
  }
}

std::vector<Cell> Grid::ReadWalls(Settings& settings, std::string_view key,
                                  Settings::Pairs defaults) const {
  const auto outside = [&](std::pair<int, int> cell) {
    const auto [x, y] = cell;
    return x < 0 || x >= width() || y < 0 || y >= height();
  };
  // A smaller grid keeps those of the paper's walls that it has room for.
  std::erase_if(defaults, outside);
  std::vector<Cell> cells;
  for (const auto& [x, y] : settings.IntegerPairs(key, defaults)) {
    if (outside({x, y})) {
      settings.Refuse(key, fmt::format("the cell [{}, {}] is outside the grid, which runs from "
                                       "[0, 0] to [{}, {}]",
                                       x, y, width() - 1, height() - 1));
    }
    cells.push_back({x, y});
  }
  return cells;
}

void Grid::Block(int x, int y, Move side) {
  if (x < width() && y < height()) walls_[At(x, y)] |= 1U << side;
}

Class Grid::WallClass() const {
  const auto inner = static_cast<int>(scene_.north_walls.size() + scene_.east_walls.size());
  return {.name = "Wall",
          .attributes = {XAttribute(), YAttribute(), {"pos", 0, kMoves - 1}},
          .objects = 2 * (width() + height()) + inner,
          .constant = true};
}

Names Grid::Actions(const Names& others) {
  Names names = {"North", "South", "East", "West"};
  names.insert(names.end(), others.begin(), others.end());
  return names;
}

double Multisets(int n, int k) {
  double ways = 1;
  for (int i = 0; i < k; ++i) ways = ways * (n + i) / (i + 1);
  return ways;
}

}  // namespace dooq
