// Predator-Prey: Section V-C of the MOO-MDP paper. Predators that see only nearby cells hunt preys
// that move at random.

#include <algorithm>
#include <cmath>

#include "core/rules.h"
#include "env_server/domains.h"
#include "env_server/domains/grid.h"

namespace dooq {
namespace {

constexpr int kCaught = 1 << 30;  // The cell of a caught prey, too far off for any predator to see.

class PredatorPrey final : public Blueprint {
 public:
  explicit PredatorPrey(Settings& settings);
  [[nodiscard]] std::unique_ptr<World> Make(Random& random) const override;

  int depth;
  Grid grid;  // Its margin gives each offset in sight its own difference of cells.
  int predators;
  int preys;
  // The code of an object, by how far its cell lies after the first one in sight. The last entry,
  // 0, stands for all that are out of sight.
  std::vector<Code> sights;

 private:
  void TabulateSights();
  void CountPaperEntries();
};

struct Hunt {
  const Grid& grid;
  std::vector<int> preys;  // Their cells.
  std::vector<int> predators;
  int at_large = 0;

  // The term on(Predator, Prey), for any predator.
  [[nodiscard]] bool PredatorOn(int prey) const {
    bool on = false;
    for (const int cell : predators) on |= cell == preys[prey];
    return on;
  }
};

// North(z) and the other moves: if ¬touch(z, Wall), z moves by one cell.
constexpr Rule<Hunt> kChase{
    .condition = [](const Hunt& hunt, int z,
                    Action action) { return hunt.grid.Next(hunt.predators[z], action); },
    .effect = [](Hunt& hunt, int z, Match cell) { hunt.predators[z] = cell; },
};

// The same for a prey at large.
constexpr Rule<Hunt> kFlee{
    .condition =
        [](const Hunt& hunt, int prey, Action action) {
          return hunt.preys[prey] == kCaught ? kNoMatch : hunt.grid.Next(hunt.preys[prey], action);
        },
    .effect = [](Hunt& hunt, int prey, Match cell) { hunt.preys[prey] = cell; },
};

// After the moves: if on(Predator, Prey), the prey is caught.
constexpr Rule<Hunt> kCatch{
    .condition = [](const Hunt& hunt, int prey,
                    Action /*action*/) { return hunt.PredatorOn(prey) ? kCaught : kNoMatch; },
    .effect =
        [](Hunt& hunt, int prey, Match cell) {
          hunt.preys[prey] = cell;
          --hunt.at_large;
        },
};

class PredatorPreyWorld final : public World {
 public:
  explicit PredatorPreyWorld(const PredatorPrey& plan)
      : hunt_{plan.grid, std::vector<int>(plan.preys), std::vector<int>(plan.predators)},
        flights_(plan.preys),
        sights_(plan.sights),
        depth_(plan.depth),
        reach_(plan.grid.At(plan.depth, plan.depth)) {}

  void Reset(Random& random) override {
    for (int& cell : hunt_.preys) cell = hunt_.grid.Pick(random);
    for (int& cell : hunt_.predators) {
      cell = hunt_.grid.Pick(random);
      while (std::ranges::count(hunt_.preys, cell) > 0) cell = hunt_.grid.Pick(random);
    }
    hunt_.at_large = static_cast<int>(hunt_.preys.size());
  }

  Outcome Step(std::span<const Action> joint, Random& random, std::span<double> rewards) override {
    const int before = hunt_.at_large;
    for (Action& action : flights_) action = random.Below(Grid::kMoves);
    ApplyRules<kChase>(hunt_, joint, random);
    ApplyRules<kFlee>(hunt_, flights_, random);
    ApplyRules<kCatch>(hunt_, flights_, random);
    std::ranges::fill(rewards, before - hunt_.at_large);
    // A predator cannot see that a prey was the last, so it must bootstrap through this step too.
    return hunt_.at_large == 0 ? Outcome::kTruncated : Outcome::kRunning;
  }

  Sight Look(int seat, std::span<Code> objects) const override {
    const int first = hunt_.predators[seat] - reach_;
    const auto last = static_cast<unsigned>(sights_.size() - 1);
    const auto see = [&](int cell) {
      return sights_[std::min(static_cast<unsigned>(cell - first), last)];
    };
    const auto predators = std::ranges::transform(hunt_.preys, objects.begin(), see).out;
    std::ranges::transform(hunt_.predators, predators, see);
    predators[seat] = 0;
    return {.legal = ActionSet::FirstN(Grid::kMoves), .may_be_blind = true};
  }

  [[nodiscard]] Scene Draw() const override {
    const Grid& grid = hunt_.grid;
    Scene scene = grid.scene();
    scene.sight = depth_;
    for (const int cell : hunt_.preys) {
      if (cell != kCaught) scene.pieces.push_back({"prey", 'p', grid.Locate(cell)});
    }
    for (int z = 0; z < std::ssize(hunt_.predators); ++z) {
      scene.pieces.push_back({"predator", SeatGlyph(z, 'P'), grid.Locate(hunt_.predators[z]), z});
    }
    return scene;
  }

  void Persist(Archive& archive) override { archive(hunt_.preys, hunt_.predators, hunt_.at_large); }

 private:
  Hunt hunt_;
  std::vector<Action> flights_;  // The preys' actions, within a step.
  std::span<const Code> sights_;
  int depth_;
  int reach_;  // From the first cell in sight to the predator's own.
};

PredatorPrey::PredatorPrey(Settings& settings)
    : depth(settings.Integer("depth", 3, 1, limits::kGridSide)),
      grid(settings, {.width = 10, .height = 10, .margin = depth}),
      predators(settings.Integer("predators", 3, 1, limits::kSeatsPerWorld)),
      preys(settings.Integer("preys", 2, 1, limits::kSeatsPerWorld)) {
  if (preys >= grid.cells()) {
    settings.Refuse("preys",
                    "no predator starts on a prey, so there must be more cells than preys");
  }
  const auto seen_class = [&](const char* name, int objects) {
    return Class{
        .name = name,
        .attributes = {Attribute::Flag("seen"), {"x", -depth, depth}, {"y", -depth, depth}},
        .objects = objects,
        .states = (2 * depth + 1) * (2 * depth + 1) + 1,
        .relative = true};
  };
  model.classes = {seen_class("Prey", preys), seen_class("Predator", predators)};
  model.AddSeats(1, Grid::Actions());
  facts.cells = grid.cells();
  facts.deterministic = false;
  facts.fixed_evaluation_starts = true;
  defaults.evaluation_episodes = 100;
  defaults.evaluate_first = true;
  defaults.episodes = 1500;
  defaults.evaluate_every = 5;
  defaults.joint_alpha = 0.1;
  TabulateSights();
  CountPaperEntries();
}

void PredatorPrey::TabulateSights() {
  sights.resize(grid.At(2 * depth, 2 * depth) + 2);
  for (int y = -depth; y <= depth; ++y) {
    for (int x = -depth; x <= depth; ++x) {
      // An offset wider than the grid never occurs, and its place may be that of one that does.
      if (std::abs(x) >= grid.width()) continue;
      sights[grid.At(x + depth, y + depth)] = model.classes[0].Encode({1, x, y});
    }
  }
}

// Section VI-C.
void PredatorPrey::CountPaperEntries() {
  const int places = model.classes[0].states;  // w + 1
  const double q = Grid::kMoves;
  const double joint = std::pow(q, predators);
  const double abstract = Multisets(places, predators - 1) * Multisets(places, preys);
  facts.paper_entries = {
      {"saql", Multisets(places, predators) * Multisets(places, preys) * predators * joint},
      {"maql", abstract * joint},
      {"dql", std::pow(places, preys + predators - 1) * q},
      {"dooq", abstract * q},
  };
}

std::unique_ptr<World> PredatorPrey::Make(Random& /*random*/) const {
  return std::make_unique<PredatorPreyWorld>(*this);
}

}  // namespace

Domain PredatorPreyDomain() {
  return {"predator-prey", "Predators that see only nearby cells hunt preys",
          ReadBlueprint<PredatorPrey>};
}

}  // namespace dooq
