// Gridworld: Section V-B of the MOO-MDP paper. Each agent crosses a narrow grid to its own goal.

#include <algorithm>
#include <cmath>

#include "core/rules.h"
#include "env_server/domains.h"
#include "env_server/domains/grid.h"

namespace dooq {
namespace {

constexpr Action kNoOp = Grid::kMoves;

class Gridworld final : public Blueprint {
 public:
  explicit Gridworld(Settings& settings);
  [[nodiscard]] std::unique_ptr<World> Make(Random& random) const override;

  Grid grid;
  int agents;

 private:
  void CountPaperEntries();
};

struct Floor {
  const Grid& grid;
  std::vector<int> cells;    // By agent.
  std::vector<int> targets;  // Where each is heading, within a step.

  [[nodiscard]] int Goal(int z) const { return grid.At(z, grid.height() - 1); }

  // The term on(z, Goal), for the goal with goalID = z.agentID.
  [[nodiscard]] bool Arrived(int z) const { return cells[z] == Goal(z); }

  [[nodiscard]] int CountArrived() const {
    int count = 0;
    for (int z = 0; z < std::ssize(cells); ++z) count += static_cast<int>(Arrived(z));
    return count;
  }

  // The term blocks(other, z): z heads for the cell of an agent that stays, or that heads for z's.
  [[nodiscard]] bool Blocks(int other, int z) const {
    return targets[z] == cells[other] &&
           (targets[other] == cells[other] || targets[other] == cells[z]);
  }
};

// North(z) and the other moves: if ¬touch(z, Wall), z heads for the next cell.
constexpr Rule<Floor> kHead{
    .condition = [](const Floor& floor, int z,
                    Action action) { return floor.grid.Next(floor.cells[z], action); },
    .effect = [](Floor& floor, int z, Match cell) { floor.targets[z] = cell; },
};

// Of the agents that head for one cell, a random one goes on and the others stay.
void DrawLots(Floor& floor, Random& random) {
  const auto count = std::ssize(floor.cells);
  for (int z = 0; z < count; ++z) {
    const int cell = floor.targets[z];
    if (cell == floor.cells[z]) continue;
    int winner = z;
    int rivals = 1;
    for (int other = z + 1; other < count; ++other) {
      if (floor.targets[other] != cell || floor.cells[other] == cell) continue;
      const int loser = random.Below(++rivals) == 0 ? std::exchange(winner, other) : other;
      floor.targets[loser] = floor.cells[loser];
    }
  }
}

// A blocked agent stays, which may block the one that follows it.
void HoldBlocked(Floor& floor) {
  const auto count = std::ssize(floor.cells);
  for (bool changed = true; changed;) {
    changed = false;
    for (int z = 0; z < count; ++z) {
      for (int other = 0; other < count; ++other) {
        if (other == z || !floor.Blocks(other, z)) continue;
        floor.targets[z] = floor.cells[z];
        changed = true;
      }
    }
  }
}

class GridworldWorld final : public World {
 public:
  explicit GridworldWorld(const Gridworld& plan)
      : floor_{plan.grid, std::vector<int>(plan.agents), std::vector<int>(plan.agents)},
        id_unit_(Code{1} << (plan.grid.XAttribute().bits() + plan.grid.YAttribute().bits())) {}

  void Reset(Random& /*random*/) override {
    for (int z = 0; z < agents(); ++z) floor_.cells[z] = floor_.grid.At(z, 0);
  }

  Outcome Step(std::span<const Action> joint, Random& random, std::span<double> rewards) override {
    const int before = floor_.CountArrived();
    ApplyRules<kHead>(floor_, joint, random);
    DrawLots(floor_, random);
    HoldBlocked(floor_);
    floor_.cells.swap(floor_.targets);
    const int arrived = floor_.CountArrived();
    std::ranges::fill(rewards, arrived - before);
    return arrived == agents() ? Outcome::kSuccess : Outcome::kRunning;
  }

  Sight Look(int seat, std::span<Code> objects) const override {
    for (int z = 0; z < agents(); ++z) objects[z] = floor_.cells[z] + z * id_unit_;
    return {floor_.Arrived(seat) ? ActionSet::Only(kNoOp) : ActionSet::FirstN(kNoOp + 1)};
  }

  [[nodiscard]] Scene Draw() const override {
    const Grid& grid = floor_.grid;
    Scene scene = grid.scene();
    for (int z = 0; z < agents(); ++z) {
      scene.pieces.push_back({"goal", 'G', grid.Locate(floor_.Goal(z))});
    }
    for (int z = 0; z < agents(); ++z) {
      scene.pieces.push_back({"agent", SeatGlyph(z, 'A'), grid.Locate(floor_.cells[z]), z});
    }
    return scene;
  }

  void Persist(Archive& archive) override { archive(floor_.cells); }

 private:
  [[nodiscard]] int agents() const { return static_cast<int>(floor_.cells.size()); }

  Floor floor_;
  Code id_unit_;  // The code of agentID = 1.
};

Gridworld::Gridworld(Settings& settings)
    : grid(settings, {.width = 3, .height = 4, .north_walls = {{0, 0}, {2, 0}, {1, 1}}}),
      agents(settings.Integer("agents", std::min(3, grid.width()), 1, limits::kSeatsPerWorld)) {
  if (agents > grid.width()) {
    settings.Refuse("agents", "each agent starts in its own column, so agents cannot exceed width");
  }
  if (grid.height() < 2) {
    settings.Refuse("height", "the agents cross from the bottom row to the top; give at least 2");
  }
  model.classes = {
      {.name = "Agent",
       .attributes = {grid.XAttribute(), grid.YAttribute(), {"agentID", 0, agents - 1}},
       .objects = agents},
      {.name = "Goal",
       .attributes = {grid.XAttribute(), grid.YAttribute(), {"goalID", 0, agents - 1}},
       .objects = agents,
       .constant = true},
      grid.WallClass(),
  };
  model.AddSeats(0, Grid::Actions({"NoOp"}));
  facts.deterministic = agents == 1;
  facts.cells = grid.cells();
  facts.fixed_start = true;
  defaults.evaluation_max_steps = 500;
  defaults.episodes = 800;
  defaults.evaluate_every = 2;
  defaults.joint_alpha = 0.5;
  CountPaperEntries();
}

// Section VI-B.
void Gridworld::CountPaperEntries() {
  const double q = 5;
  double concrete = 1;  // w! / (w - m)!
  for (int z = 0; z < agents; ++z) concrete *= grid.cells() - z;
  const double abstract = concrete / std::tgamma(agents);
  facts.paper_entries = {
      {"maql", abstract * std::pow(q, agents)},
      {"dql", concrete * q},
      {"dooq", abstract * q},
  };
}

std::unique_ptr<World> Gridworld::Make(Random& /*random*/) const {
  return std::make_unique<GridworldWorld>(*this);
}

}  // namespace

Domain GridworldDomain() {
  return {"gridworld", "Agents cross a narrow grid to their goals", ReadBlueprint<Gridworld>};
}

}  // namespace dooq
