#include "env_server/domains/maze/search.h"

#include <algorithm>
#include <bit>
#include <boost/unordered/unordered_flat_set.hpp>

#include "env_server/domains/maze/physics.h"

namespace dooq::maze {
namespace {

constexpr std::int64_t kMaxJointActions = 1 << 25;  // About a second.

// Whether an exit can be reached if no item is deadly and items count wherever they were seen.
// Without deadly items that is exact.
bool MayReachExit(const Map& map) {
  State state(map);
  std::vector<bool> seen(map.tiles.size());
  std::vector<int> open = map.starts;
  std::vector<int> waiting;  // Obstacles whose items are still missing.
  while (!open.empty()) {
    const int place = open.back();
    open.pop_back();
    const Tile tile = map.tiles[place];
    if (tile == kExit) return true;
    if (tile >= 0 && !Equipped(state, map.KindOf(tile))) {
      waiting.push_back(place);
      continue;
    }
    if (tile >= 0) {
      state.held |= Only(map.objects[tile].kind);
      open.insert(open.end(), waiting.begin(), waiting.end());
      waiting.clear();
    }
    for (const int stride : map.strides) {
      if (map.tiles[place + stride] == kWall || seen[place + stride]) continue;
      seen[place + stride] = true;
      open.push_back(place + stride);
    }
  }
  return false;
}

// Packs into one word what the rest of an episode depends on. Irrelevant items are left out. So
// are cleared obstacles, which stay passable, unless a deadly item could make them fatal.
class Packer {
 public:
  explicit Packer(const Map& map)
      : place_bits_(static_cast<int>(std::bit_width(map.tiles.size()))) {
    const KindSet present = map.Present();
    KindSet matter = 0;
    for (int object = 0; object < std::ssize(map.objects); ++object) {
      const Kind& kind = map.KindOf(object);
      matter |= (kind.needs | kind.deadly_with) & present;
      if ((kind.deadly_with & present) != 0) hazards_.push_back(object);
    }
    for (; matter != 0; matter &= matter - 1) items_.push_back(std::countr_zero(matter));
    fits_ = map.starts.size() * place_bits_ + items_.size() + hazards_.size() <= 64;
  }

  [[nodiscard]] bool fits() const { return fits_; }

  // Sorts the seats, which are interchangeable.
  std::uint64_t Pack(State& state) const {
    std::ranges::sort(state.places);
    std::uint64_t word = 0;
    int shift = 0;
    for (const int item : items_) word |= (state.held >> item & 1) << shift++;
    for (const int hazard : hazards_) word |= std::uint64_t{state.marked[hazard]} << shift++;
    for (const std::uint64_t place : state.places) {
      word |= place << std::exchange(shift, shift + place_bits_);
    }
    return word;
  }

  void Unpack(std::uint64_t word, State& state) const {
    const auto take = [&](int bits) {
      return std::exchange(word, word >> bits) & ((std::uint64_t{1} << bits) - 1);
    };
    state.held = 0;
    state.marked.reset();
    for (const int item : items_) state.held |= take(1) << item;
    for (const int hazard : hazards_) state.marked[hazard] = take(1) != 0;
    for (int& place : state.places) place = static_cast<int>(take(place_bits_));
  }

 private:
  int place_bits_;
  std::vector<int> items_;
  std::vector<int> hazards_;
  bool fits_ = false;
};

// Counts through the joint actions. False after the last, when all are 0 again.
bool NextJointAction(std::vector<Action>& joint) {
  for (Action& move : joint) {
    if (++move < 4) return true;
    move = 0;
  }
  return false;
}

}  // namespace

Solution Solve(const Map& map) {
  if (!MayReachExit(map)) return {.impossible = true};
  const Packer packer(map);
  if (!packer.fits()) return {};
  State state(map);
  Random unused;
  std::vector<Action> joint(map.starts.size());
  std::vector<std::uint64_t> frontier = {packer.Pack(state)};
  boost::unordered_flat_set<std::uint64_t> seen = {frontier[0]};
  std::int64_t budget = kMaxJointActions;
  for (int steps = 1; !frontier.empty(); ++steps) {
    for (const std::uint64_t from : std::exchange(frontier, {})) {
      do {
        if (--budget < 0) return {};
        packer.Unpack(from, state);
        const Outcome outcome = Advance(state, joint, unused);
        if (outcome == Outcome::kSuccess) return {.steps = steps};
        if (outcome == Outcome::kFailure) continue;
        const std::uint64_t to = packer.Pack(state);
        if (seen.insert(to).second) frontier.push_back(to);
      } while (NextJointAction(joint));
    }
  }
  return {.impossible = true};
}

}  // namespace dooq::maze
