// Predator-Prey: Section V-C of the MOO-MDP paper. Predators that see only nearby cells hunt preys
// that move at random.

#include <algorithm>
#include <cmath>

#include "core/rules.h"
#include "env_server/domains.h"
#include "env_server/domains/grid.h"

namespace dooq {
namespace {

class PredatorPrey final : public Blueprint {
 public:
  explicit PredatorPrey(Settings& settings);
  [[nodiscard]] std::unique_ptr<World> Make(Random& random) const override;

  int depth;
  Grid grid;  // Its margin gives each offset in sight its own difference of cells.
  int predators;
  int preys;
  int span;  // Every cell is below it.
  // The code of an object, by span + its cell - the observer's cell. It is 0 out of sight.
  std::vector<Code> sights;

 private:
  void TabulateSights();
  void CountPaperEntries();
};

struct Hunt {
  const Grid& grid;
  int preys;
  int predators;
  int caught;  // The cell of a caught prey, too far off for any predator to see.
  std::array<int, 2 * limits::kSeatsPerWorld> cells{};  // Of the preys, then of the predators.
  int at_large = 0;

  int& Predator(int z) { return cells[preys + z]; }
  [[nodiscard]] int Predator(int z) const { return cells[preys + z]; }

  // The term on(Predator, Prey), for any predator.
  [[nodiscard]] bool PredatorOn(int prey) const {
    bool on = false;
    WithCount<4>(predators, [&](auto count) {
      Times(count, [&](int z) { on |= Predator(z) == cells[prey]; });
    });
    return on;
  }
};

// North(z) and the other moves: if ¬touch(z, Wall), z moves by one cell.
constexpr Rule<Hunt> kChase{
    .condition = [](const Hunt& hunt, int z,
                    Action action) { return hunt.grid.Next(hunt.Predator(z), action); },
    .effect = [](Hunt& hunt, int z, Match cell) { hunt.Predator(z) = cell; },
};

// The same for a prey at large.
constexpr Rule<Hunt> kFlee{
    .condition =
        [](const Hunt& hunt, int prey, Action action) {
          return hunt.cells[prey] == hunt.caught ? kNoMatch
                                                 : hunt.grid.Next(hunt.cells[prey], action);
        },
    .effect = [](Hunt& hunt, int prey, Match cell) { hunt.cells[prey] = cell; },
};

// After the moves: if on(Predator, Prey), the prey is caught.
constexpr Rule<Hunt> kCatch{
    .condition = [](const Hunt& hunt, int prey,
                    Action /*action*/) { return hunt.PredatorOn(prey) ? hunt.caught : kNoMatch; },
    .effect =
        [](Hunt& hunt, int prey, Match cell) {
          hunt.cells[prey] = cell;
          --hunt.at_large;
        },
};

class PredatorPreyWorld final : public World {
 public:
  explicit PredatorPreyWorld(const PredatorPrey& plan)
      : hunt_{plan.grid, plan.preys, plan.predators, 2 * plan.span},
        sights_(&plan.sights[plan.span]),
        depth_(plan.depth) {}

  void Reset(Random& random) override {
    const std::span preys = std::span(hunt_.cells).first(hunt_.preys);
    for (int& cell : preys) cell = hunt_.grid.Pick(random);
    for (int z = 0; z < hunt_.predators; ++z) {
      int& cell = hunt_.Predator(z) = hunt_.grid.Pick(random);
      while (std::ranges::count(preys, cell) > 0) cell = hunt_.grid.Pick(random);
    }
    hunt_.at_large = hunt_.preys;
  }

  [[gnu::flatten]] Outcome Step(std::span<const Action> joint, Random& random,
                                std::span<double> rewards) override {
    const int before = hunt_.at_large;
    ApplyRules<kChase>(hunt_, joint, random);
    WithCount<3>(hunt_.preys, [&](auto preys) {
      std::array<Action, limits::kSeatsPerWorld> flights;
      Times(preys, [&](int prey) { flights[prey] = random.Below(Grid::kMoves); });
      ApplyRules<kFlee>(hunt_, std::span(flights).first(preys), random);
      ApplyRules<kCatch>(hunt_, std::span(flights).first(preys), random);
    });
    WithCount<3>(hunt_.predators, [&](auto seats) {
      Times(seats, [&](int z) { rewards[z] = before - hunt_.at_large; });
    });
    // A predator cannot see that a prey was the last, so it must bootstrap through this step too.
    return hunt_.at_large == 0 ? Outcome::kTruncated : Outcome::kRunning;
  }

  [[gnu::flatten]] Sight Look(int seat, std::span<Code> objects) const override {
    const std::size_t self = hunt_.preys + seat;
    const Code* sights = sights_ - hunt_.cells[self];
    WithCount<8>(static_cast<int>(objects.size()), [&](auto count) {
      Times(count, [&](int i) { objects[i] = sights[hunt_.cells[i]]; });
    });
    objects[self] = 0;
    return {.legal = ActionSet::FirstN(Grid::kMoves), .may_be_blind = true};
  }

  [[nodiscard]] Scene Draw() const override {
    const Grid& grid = hunt_.grid;
    Scene scene = grid.scene();
    scene.sight = depth_;
    for (const int cell : std::span(hunt_.cells).first(hunt_.preys)) {
      if (cell != hunt_.caught) scene.pieces.push_back({"prey", 'p', grid.Locate(cell)});
    }
    for (int z = 0; z < hunt_.predators; ++z) {
      scene.pieces.push_back({"predator", SeatGlyph(z, 'P'), grid.Locate(hunt_.Predator(z)), z});
    }
    return scene;
  }

  void Persist(Archive& archive) override { archive(hunt_.cells, hunt_.at_large); }

 private:
  Hunt hunt_;
  const Code* sights_;
  int depth_;
};

PredatorPrey::PredatorPrey(Settings& settings)
    : depth(settings.Integer("depth", 3, 1, limits::kGridSide)),
      grid(settings, {.width = 10, .height = 10, .margin = depth}),
      predators(settings.Integer("predators", 3, 1, limits::kSeatsPerWorld)),
      preys(settings.Integer("preys", 2, 1, limits::kSeatsPerWorld)),
      span(grid.At(0, grid.height())) {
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
  facts.cells = span;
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
  sights.resize(3 * span + 1);
  // An offset longer than the grid never occurs, and its place may be that of one that does.
  const int wide = std::min(depth, grid.width() - 1);
  const int high = std::min(depth, grid.height() - 1);
  for (int y = -high; y <= high; ++y) {
    for (int x = -wide; x <= wide; ++x) {
      sights[span + grid.At(x, y)] = model.classes[0].Encode({1, x, y});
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
