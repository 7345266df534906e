// A mouse nibbles cheese on a ring of cells, and a cat hunts it.

#include <algorithm>

#include "core/domain.h"
#include "core/rules.h"

namespace dooq {
namespace {

enum Object { kCat, kMouse, kCheese };     // One of each class. The first two have seats.
enum : Action { kLeft, kRight, kNibble };  // Only the mouse nibbles.

struct Ring {
  int size = 0;
  std::array<int, 3> cells{};  // By object.

  // The terms on(Cat, Mouse) and on(Mouse, Cheese).
  [[nodiscard]] bool On(Object a, Object b) const { return cells[a] == cells[b]; }
};

// Left(z) and Right(z). The condition binds the cell that the effect moves z to.
constexpr Rule<Ring> kRun{
    .condition =
        [](const Ring& ring, int z, Action action) {
          if (action == kNibble) return kNoMatch;
          return (ring.cells[z] + (action == kRight ? 1 : ring.size - 1)) % ring.size;
        },
    .effect = [](Ring& ring, int z, Match cell) { ring.cells[z] = cell; },
    .probability = 0.9,  // The floor is slippery.
};

class RingWorld final : public World {
 public:
  explicit RingWorld(int size) : ring_{size} {}

  void Reset(Random& random) override {
    ring_.cells = {0, ring_.size / 2, random.Below(ring_.size)};
  }

  Outcome Step(std::span<const Action> joint, Random& random, std::span<double> rewards) override {
    ApplyRules<kRun>(ring_, joint, random);
    const bool caught = ring_.On(kCat, kMouse);
    rewards[kCat] = caught ? 10 : 0;
    rewards[kMouse] = joint[kMouse] == kNibble ? 1 : 0;
    return caught ? Outcome::kSuccess : Outcome::kRunning;
  }

  Sight Look(int seat, std::span<Code> objects) const override {
    std::ranges::copy(ring_.cells, objects.begin());
    return {ActionSet::FirstN(2).With(kNibble, seat == kMouse && ring_.On(kMouse, kCheese))};
  }

  [[nodiscard]] Scene Draw() const override {
    return {.width = ring_.size,
            .height = 1,
            .pieces = {{"cheese", '*', {ring_.cells[kCheese], 0}},
                       {"mouse", 'm', {ring_.cells[kMouse], 0}, kMouse},
                       {"cat", 'C', {ring_.cells[kCat], 0}, kCat}}};
  }

  void Persist(Archive& archive) override { archive(ring_.cells); }

 private:
  Ring ring_;
};

class CatAndMouse final : public Blueprint {
 public:
  explicit CatAndMouse(Settings& settings) : size_(settings.Integer("size", 7, 2, 1000)) {
    for (const char* name : {"Cat", "Mouse", "Cheese"}) {
      model.classes.push_back({.name = name, .attributes = {{"x", 0, size_ - 1}}, .objects = 1});
    }
    model.AddSeats(kCat, {"Left", "Right"});
    model.AddSeats(kMouse, {"Left", "Right", "Nibble"});
    facts.deterministic = false;
    defaults.max_steps = 100;
  }

  [[nodiscard]] std::unique_ptr<World> Make(Random& /*random*/) const override {
    return std::make_unique<RingWorld>(size_);
  }

 private:
  int size_;
};

}  // namespace

Domain CatAndMouseDomain() {
  return {"cat-and-mouse", "A cat hunts a mouse that nibbles cheese", ReadBlueprint<CatAndMouse>};
}

}  // namespace dooq
