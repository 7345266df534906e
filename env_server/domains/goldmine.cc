// Goldmine: Section V-A of the MOO-MDP paper. Miners gather gold, and avoid walls and each other.

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/rules.h"
#include "env_server/domains.h"
#include "env_server/domains/grid.h"

namespace dooq {
namespace {

constexpr Action kNoOp = Grid::kMoves;
constexpr Action kGetGold = kNoOp + 1;

using Pieces = std::uint64_t;  // A set of gold pieces, one bit for each id.
constexpr int kMaxPieces = 64;

class Goldmine final : public Blueprint {
 public:
  explicit Goldmine(Settings& settings);
  [[nodiscard]] std::unique_ptr<World> Make(Random& random) const override;

  // Eq. 11: gold × n_gold × 0.9^(2 n_miner + 1.5 n_wall).
  [[nodiscard]] double Reward(int pieces, int miner_pairs, int wall_bumps) const {
    return pieces * piece_values_[4 * miner_pairs + 3 * wall_bumps];
  }

  Grid grid;
  int miners;
  int gold;

 private:
  void TabulateRewards();
  void CountPaperEntries();

  std::vector<double> piece_values_;  // By twice the exponent of Eq. 11.
};

struct Mine {
  const Grid& grid;
  int miners;
  std::vector<Code> objects;      // The miners' cells, then the gold pieces.
  std::vector<Pieces> in_column;  // Where the pieces lay at the start.
  std::vector<Pieces> in_row;
  Pieces left = 0;

  [[nodiscard]] int Miner(int z) const { return static_cast<int>(objects[z]); }

  // The term on(z, Gold): the pieces for which it holds.
  [[nodiscard]] Pieces On(int z) const {
    return in_column[grid.X(Miner(z))] & in_row[grid.Y(Miner(z))] & left;
  }

  [[nodiscard]] int CountMinerPairs() const {
    int pairs = 0;
    for (int z = 1; z < miners; ++z) {
      for (int other = 0; other < z; ++other) pairs += static_cast<int>(Miner(z) == Miner(other));
    }
    return pairs;
  }
};

// Table I, North(z) and the other moves: if ¬touch(z, Wall), z moves by one cell.
constexpr Rule<Mine> kMove{
    .condition = [](const Mine& mine, int z,
                    Action action) { return mine.grid.Next(mine.Miner(z), action); },
    .effect = [](Mine& mine, int z, Match cell) { mine.objects[z] = cell; },
};

// Table I, GetGold(z): if on(z, Gold), the piece with the lowest id is collected.
constexpr Rule<Mine> kCollect{
    .condition =
        [](const Mine& mine, int z, Action action) {
          return action == kGetGold && mine.On(z) != 0 ? std::countr_zero(mine.On(z)) : kNoMatch;
        },
    .effect =
        [](Mine& mine, int /*z*/, Match piece) {
          mine.objects[mine.miners + piece] = 0;
          mine.left &= ~(Pieces{1} << piece);
        },
};

class GoldmineWorld final : public World {
 public:
  GoldmineWorld(const Goldmine& plan, Random& random)
      : plan_(plan),
        mine_{plan.grid, plan.miners, std::vector<Code>(plan.miners + plan.gold),
              std::vector<Pieces>(plan.grid.width()), std::vector<Pieces>(plan.grid.height())} {
    while (std::ssize(start_) < plan.miners + plan.gold) start_.push_back(plan.grid.Pick(random));
  }

  // The trial's start, with the objects of each class in each other's places.
  void Reset(Random& random) override {
    mine_.objects = start_;
    const std::span miners = std::span(mine_.objects).first(plan_.miners);
    std::span gold = std::span(mine_.objects).subspan(plan_.miners);
    std::ranges::rotate(miners, miners.begin() + 1 + random.Below(plan_.miners - 1));
    random.Shuffle(gold);
    std::ranges::fill(mine_.in_column, 0);
    std::ranges::fill(mine_.in_row, 0);
    for (int piece = 0; piece < plan_.gold; ++piece) {
      const auto [x, y] = plan_.grid.Locate(static_cast<int>(gold[piece]));
      mine_.in_column[x] |= Pieces{1} << piece;
      mine_.in_row[y] |= Pieces{1} << piece;
      gold[piece] = gold[piece] << 1 | 1;  // The attribute `present` comes first.
    }
    mine_.left = ~Pieces{0} >> (kMaxPieces - plan_.gold);
  }

  Outcome Step(std::span<const Action> joint, Random& random, std::span<double> rewards) override {
    const Pieces before = mine_.left;
    int bumps = 0;
    for (int z = 0; z < plan_.miners; ++z) {
      bumps += static_cast<int>(plan_.grid.Touches(mine_.Miner(z), joint[z]));
    }
    ApplyRules<kMove, kCollect>(mine_, joint, random);
    const int taken = std::popcount(before ^ mine_.left);
    const double reward = taken == 0 ? 0 : plan_.Reward(taken, mine_.CountMinerPairs(), bumps);
    std::ranges::fill(rewards, reward);
    return mine_.left == 0 ? Outcome::kSuccess : Outcome::kRunning;
  }

  Sight Look(int seat, std::span<Code> objects) const override {
    std::copy(mine_.objects.begin(), mine_.objects.end(), objects.data());
    return {ActionSet::FirstN(kGetGold).With(kGetGold, mine_.On(seat) != 0)};
  }

  [[nodiscard]] Scene Draw() const override {
    Scene scene = plan_.grid.scene();
    for (const Code piece : std::span(mine_.objects).subspan(plan_.miners)) {
      if (piece == 0) continue;
      scene.pieces.push_back({"gold", '$', plan_.grid.Locate(static_cast<int>(piece >> 1))});
    }
    for (int z = 0; z < plan_.miners; ++z) {
      scene.pieces.push_back({"miner", SeatGlyph(z, 'M'), plan_.grid.Locate(mine_.Miner(z)), z});
    }
    return scene;
  }

  void Persist(Archive& archive) override {
    archive(mine_.objects, mine_.in_column, mine_.in_row, mine_.left);
  }

 private:
  const Goldmine& plan_;
  Mine mine_;
  std::vector<Code> start_;  // The cells of the miners, then those of the gold pieces.
};

Goldmine::Goldmine(Settings& settings)
    : grid(settings, {.width = 5, .height = 5, .north_walls = {{1, 0}, {3, 1}, {1, 3}, {2, 3}}}),
      miners(settings.Integer("miners", 3, 1, limits::kSeatsPerWorld)),
      gold(settings.Integer("gold", 6, 1, kMaxPieces)) {
  model.classes = {
      {.name = "Miner", .attributes = {grid.XAttribute(), grid.YAttribute()}, .objects = miners},
      {.name = "Gold",
       .attributes = {Attribute::Flag("present"), grid.XAttribute(), grid.YAttribute()},
       .objects = gold,
       .states = grid.cells() + 1},
      grid.WallClass(),
  };
  model.AddSeats(0, Grid::Actions({"NoOp", "GetGold"}));
  facts.cells = grid.cells();
  facts.wait_action = kNoOp;
  defaults.evaluation_max_steps = 500;
  defaults.episodes = 5000;
  defaults.evaluate_every = 100;
  defaults.joint_alpha = 0.2;
  TabulateRewards();
  CountPaperEntries();
}

// Unlike std::pow, products and square roots round alike on every machine.
void Goldmine::TabulateRewards() {
  constexpr double kGold = 100;
  constexpr double kFactor = 0.9;
  piece_values_ = {kGold, kGold * std::sqrt(kFactor)};
  while (std::ssize(piece_values_) <= 2 * miners * (miners - 1) + 3 * miners) {
    piece_values_.push_back(piece_values_[piece_values_.size() - 2] * kFactor);
  }
}

// Section VI-A, which does not count NoOp.
void Goldmine::CountPaperEntries() {
  const int w = grid.cells();
  const double q = 5;
  const double abstract = w * Multisets(w, miners - 1) * Multisets(w + 1, gold);
  facts.paper_entries = {
      {"saql", std::pow(w, miners) * Multisets(w + 1, gold) * q * miners},
      {"maql", abstract * std::pow(q, miners)},
      {"dql", std::pow(w, miners) * std::pow(w + 1, gold) * q},
      {"dooq", abstract * q},
  };
}

std::unique_ptr<World> Goldmine::Make(Random& random) const {
  return std::make_unique<GoldmineWorld>(*this, random);
}

}  // namespace

Domain GoldmineDomain() {
  return {"goldmine", "Miners gather gold together", ReadBlueprint<Goldmine>};
}

}  // namespace dooq
