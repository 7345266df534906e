#include "env_server/domains/maze/generator.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <optional>

#include "core/error.h"
#include "core/random.h"
#include "env_server/domains/maze/map.h"

namespace dooq::maze {
namespace {

constexpr char kGap = '_';            // Floor that joins two rooms.
constexpr int kCellsToTry = 1 << 22;  // In all attempts together.

struct Room {
  std::array<int, 2> first;  // Column and row.
  std::array<int, 2> size;
};

// One attempt at a map. The rooms form a tree, so an obstacle in a gap shuts off all behind it.
class Builder {
 public:
  Builder(const Recipe& recipe, Random& random)
      : recipe_(recipe),
        random_(random),
        pitch_(recipe.width + 2),
        cells_(static_cast<std::size_t>(pitch_) * (recipe.height + 2), '#'),
        rooms_{{{0, 0}, {recipe.width, recipe.height}}} {
    for (int y = 0; y < recipe.height; ++y) std::fill_n(&cells_[At({0, y})], recipe.width, '.');
    for (const Kind& kind : kinds_) {
      if (kind.obstacle) obstacles_.push_back(&kind);
    }
    random_.Shuffle(obstacles_);
  }

  std::optional<std::string> Build() {
    std::vector<int> gaps;
    for (int splits = recipe_.obstacles + recipe_.shortcuts; !FindEnds(splits, gaps);) {
      if (!CanSplit()) return std::nullopt;
      splits = 1 + static_cast<int>(rooms_.size()) / 4;
    }
    cells_[start_] = 'S';
    cells_[exit_] = 'E';
    AddPillars();
    if (!AddObstacles(gaps) || (recipe_.petrol && !AddPetrol()) || !AddShortcuts()) return {};
    const std::vector<int> all = Flood(start_, "#E");
    for (int i = 0; i < recipe_.irrelevant; ++i) {
      if (!Scatter(static_cast<char>('1' + i % 9), all)) return std::nullopt;
    }
    return Text();
  }

 private:
  [[nodiscard]] int At(std::array<int, 2> cell) const {
    return (cell[1] + 1) * pitch_ + cell[0] + 1;
  }

  static int Extent(const Room& room) { return std::max(room.size[0], room.size[1]); }
  [[nodiscard]] bool CanSplit() const { return Extent(std::ranges::max(rooms_, {}, Extent)) >= 3; }

  // Walls lie in odd rows and columns and gaps in even ones, so no later wall blocks a gap.
  void SplitLongestRoom() {
    Room& room = *std::ranges::max_element(rooms_, {}, Extent);
    const int axis = room.size[0] == room.size[1]  ? random_.Below(2)
                     : room.size[0] > room.size[1] ? 0
                                                   : 1;
    const int places = (room.size[axis] - 1) / 2;
    const int wall = 1 + 2 * (places / 4 + random_.Below(places - places / 4 * 2));
    const int gap = 2 * random_.Below((room.size[1 - axis] + 1) / 2);
    for (int i = 0; i < room.size[1 - axis]; ++i) {
      std::array<int, 2> cell = room.first;
      cell[axis] += wall;
      cell[1 - axis] += i;
      cells_[At(cell)] = i == gap ? kGap : '#';
    }
    Room other = room;
    other.first[axis] += wall + 1;
    other.size[axis] -= wall + 1;
    room.size[axis] = wall;
    rooms_.push_back(other);
  }

  // The cells that can be reached without entering one of `closed`, nearest first.
  std::vector<int> Flood(int from, std::string_view closed) {
    parents_.assign(cells_.size(), -1);
    parents_[from] = from;
    std::vector<int> reached = {from};
    for (std::size_t i = 0; i < reached.size(); ++i) {
      for (const int stride : {1, pitch_, -1, -pitch_}) {
        const int next = reached[i] + stride;
        if (parents_[next] >= 0 || closed.find(cells_[next]) != std::string_view::npos) continue;
        parents_[next] = reached[i];
        reached.push_back(next);
      }
    }
    return reached;
  }

  // Splits rooms and puts start and exit far apart. False if too few gaps lie between them.
  bool FindEnds(int splits, std::vector<int>& gaps) {
    for (int i = 0; i < splits && CanSplit(); ++i) SplitLongestRoom();
    const Room& room = rooms_[random_.Below(static_cast<int>(rooms_.size()))];
    start_ = Flood(At(room.first), "#").back();
    exit_ = Flood(start_, "#").back();
    gaps.clear();
    for (int cell = parents_[exit_]; cell != start_; cell = parents_[cell]) {
      if (cells_[cell] == kGap) gaps.insert(gaps.begin(), cell);
    }
    return start_ != exit_ && std::ssize(gaps) >= recipe_.obstacles;
  }

  // A pillar with floor all around it cuts nothing off.
  void AddPillars() {
    for (int i = 0; i < recipe_.width * recipe_.height / 8; ++i) {
      const int x = random_.Below(recipe_.width);
      const int cell = At({x, random_.Below(recipe_.height)});
      const auto open = [&](int row) { return cells_.compare(cell + row - 1, 3, "...") == 0; };
      if (open(-pitch_) && open(0) && open(pitch_)) cells_[cell] = '#';
    }
  }

  // Puts a symbol on a free one of these cells.
  bool Scatter(char symbol, const std::vector<int>& places) {
    const std::size_t first = random_.Below(static_cast<int>(places.size()));
    for (std::size_t i = 0; i < places.size(); ++i) {
      char& cell = cells_[places[(first + i) % places.size()]];
      if (cell != '.') continue;
      cell = symbol;
      return true;
    }
    return false;
  }

  bool Supply(const Kind& obstacle, const std::string& closed) {
    const char tool = kinds_[std::countr_zero(obstacle.needs)].symbol;
    return cells_.find(tool) != std::string::npos || Scatter(tool, Flood(start_, closed));
  }

  const Kind& NextObstacle() { return *obstacles_[placed_++ % obstacles_.size()]; }

  // Each tool lies somewhere before the first obstacle that needs it, and so do the other starts.
  bool AddObstacles(std::vector<int> gaps) {
    while (std::ssize(gaps) > recipe_.obstacles) {
      gaps.erase(gaps.begin() + random_.Below(static_cast<int>(gaps.size())));
    }
    for (const int gap : gaps) cells_[gap] = '#';
    const std::vector<int> home = Flood(start_, "#E");
    for (int i = 1; i < recipe_.starts; ++i) {
      if (!Scatter('S', home)) return false;
    }
    return std::ranges::all_of(gaps, [&](int gap) {
      const Kind& obstacle = NextObstacle();
      if (!Supply(obstacle, "#E")) return false;
      cells_[gap] = obstacle.symbol;
      return true;
    });
  }

  // There must be a way around it.
  bool AddPetrol() {
    const std::size_t before = Flood(start_, "#").size();
    const std::vector<int> all = Flood(start_, "#E");
    return Scatter('p', all) && Flood(start_, "#Ep").size() + 1 == all.size() &&
           Flood(start_, "#p").size() + 1 == before;
  }

  bool AddShortcuts() {
    std::vector<int> walls;
    for (int cell = pitch_; cell + pitch_ < std::ssize(cells_); ++cell) {
      const auto parts = [&](int across, int along) {
        return cells_[cell - across] == '.' && cells_[cell + across] == '.' &&
               cells_[cell - along] == '#' && cells_[cell + along] == '#';
      };
      if (cells_[cell] == '#' && (parts(1, pitch_) || parts(pitch_, 1))) walls.push_back(cell);
    }
    if (std::ssize(walls) < recipe_.shortcuts) return false;
    random_.Shuffle(walls);
    walls.resize(recipe_.shortcuts);
    return std::ranges::all_of(walls, [&](int wall) {
      const Kind& obstacle = NextObstacle();
      cells_[wall] = obstacle.symbol;
      return Supply(obstacle, "#E");
    });
  }

  [[nodiscard]] std::string Text() const {
    std::string text;
    for (int y = 0; y < recipe_.height; ++y)
      text += cells_.substr(At({0, y}), recipe_.width) + "\n";
    std::ranges::replace(text, kGap, '.');
    return text;
  }

  const Recipe& recipe_;
  Random& random_;
  const std::vector<Kind> kinds_ = BuiltInKinds();
  std::vector<const Kind*> obstacles_;
  std::size_t placed_ = 0;
  int pitch_;
  std::string cells_;  // With a ring of walls.
  std::vector<Room> rooms_;
  std::vector<int> parents_;  // Of the last flood.
  int start_ = 0;
  int exit_ = 0;
};

}  // namespace

std::string GenerateMap(const Recipe& recipe) {
  const int obstacles = recipe.obstacles + recipe.shortcuts;
  const int objects =
      obstacles + std::min(obstacles, 5) + recipe.irrelevant + (recipe.petrol ? 1 : 0);
  if (objects > kMaxObjects) {
    throw InputError(
        fmt::format("that makes {} items and obstacles; the limit is {}", objects, kMaxObjects));
  }
  Random random(Seed(recipe.seed).With("maze"));
  const int attempts = std::clamp(kCellsToTry / (recipe.width * recipe.height), 1, 500);
  for (int attempt = 0; attempt < attempts; ++attempt) {
    if (std::optional<std::string> text = Builder(recipe, random).Build()) return *text;
  }
  throw InputError(fmt::format(
      "a maze of {} x {} has no room for that many starts, obstacles and items; make it larger",
      recipe.width, recipe.height));
}

}  // namespace dooq::maze
