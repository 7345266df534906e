#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/action.h"
#include "core/model.h"
#include "core/scene.h"
#include "core/settings.h"

namespace dooq {

// A rectangle of cells with thin walls between them, for the domains of the MOO-MDP paper. A cell
// is one number, x in the low bits and y above them: the code of an object with attributes x and y.
class Grid {
 public:
  // The first four actions of these domains. Any later one, up to kMaxActions, moves nothing.
  enum Move : Action { kNorth, kSouth, kEast, kWest, kMoves };
  static constexpr int kMaxActions = 8;

  struct Shape {
    int width = 0;
    int height = 0;
    Settings::Pairs north_walls;
    int margin = 0;  // Unused numbers after each row, at least. Cells are codes only without any.
  };

  // Reads `width`, `height`, `north_walls` and `east_walls`.
  Grid(Settings& settings, const Shape& defaults);

  // The terms touchN, touchS, touchE and touchW(z, Wall), by action. The border is a wall.
  [[nodiscard]] bool Touches(int cell, Action action) const {
    return (walls_[cell] >> action & 1) != 0;
  }
  // Where an action leads: one cell on if ¬touch(z, Wall), and else nowhere.
  [[nodiscard]] int Next(int cell, Action action) const {
    return cell + strides_[walls_[cell]][action];
  }

  [[nodiscard]] int At(int x, int y) const { return x + y * (1 << shift_); }
  [[nodiscard]] int X(int cell) const { return cell & ((1 << shift_) - 1); }
  [[nodiscard]] int Y(int cell) const { return cell >> shift_; }
  [[nodiscard]] Cell Locate(int cell) const { return {X(cell), Y(cell)}; }
  int Pick(Random& random) const {
    const int x = random.Below(width());
    return At(x, random.Below(height()));
  }

  [[nodiscard]] int width() const { return scene_.width; }
  [[nodiscard]] int height() const { return scene_.height; }
  [[nodiscard]] int cells() const { return width() * height(); }
  [[nodiscard]] Attribute XAttribute() const { return {"x", 0, width() - 1}; }
  [[nodiscard]] Attribute YAttribute() const { return {"y", 0, height() - 1}; }
  [[nodiscard]] Class WallClass() const;
  // The grid without any piece.
  [[nodiscard]] const Scene& scene() const { return scene_; }

  // The names of the four moves, and then `others`.
  static Names Actions(const Names& others = {});

 private:
  std::vector<Cell> ReadWalls(Settings& settings, std::string_view key,
                              Settings::Pairs defaults) const;
  void Block(int x, int y, Move side);

  Scene scene_;
  int shift_ = 0;
  std::array<std::array<int, kMaxActions>, 1 << kMoves> strides_{};  // By walls and action.
  std::vector<std::uint8_t> walls_;  // By cell, one bit for each side.
};

// The ways to choose `k` of `n` things with repetition and without order, (n + k - 1)! / k!(n -
// 1)!.
double Multisets(int n, int k);

// The glyph of a seat in a scene: its digit, or `many` from the eleventh on.
inline char SeatGlyph(int seat, char many) {
  return seat < 10 ? static_cast<char>('0' + seat) : many;
}

}  // namespace dooq
