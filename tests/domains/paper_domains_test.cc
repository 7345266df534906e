// The three domains of the MOO-MDP paper, held against their rules as docs/model.md words them.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "env_server/stage.h"
#include "tests/support/sandbox.h"

namespace dooq {
namespace {

enum : Action { kNorth, kSouth, kEast, kWest, kNoOp, kGetGold };
using Cells = std::vector<Cell>;

Cell Move(const Scene& scene, Cell from, Action action) {
  const auto has = [](const Cells& walls, Cell cell) {
    return std::ranges::count(walls, cell) > 0;
  };
  const auto [x, y] = from;
  if (action == kNorth && y + 1 < scene.height && !has(scene.north_walls, from)) return {x, y + 1};
  if (action == kSouth && y > 0 && !has(scene.north_walls, {x, y - 1})) return {x, y - 1};
  if (action == kEast && x + 1 < scene.width && !has(scene.east_walls, from)) return {x + 1, y};
  if (action == kWest && x > 0 && !has(scene.east_walls, {x - 1, y})) return {x - 1, y};
  return from;
}

int CountPairs(const Cells& cells) {
  int pairs = 0;
  for (auto cell = cells.begin(); cell != cells.end(); ++cell) {
    pairs += static_cast<int>(std::count(cells.begin(), cell, *cell));
  }
  return pairs;
}

void CheckGoldmineStep(Sandbox& box) {
  const Scene scene = box.world().Draw();
  const std::vector<Action> joint = box.PickJoint();
  const Cells gold = box.Cells("gold");
  Cells miners = box.Cells("miner");
  std::set<int, std::greater<>> taken;
  int bumps = 0;
  for (int z = 0; z < box.seats(); ++z) {
    const auto piece = std::ranges::find(gold, miners[z]);
    ASSERT_EQ(box.Legal(z), ActionSet::FirstN(piece == gold.end() ? 5 : 6));
    if (joint[z] == kGetGold) taken.insert(static_cast<int>(piece - gold.begin()));
    const Cell next = Move(scene, miners[z], joint[z]);
    bumps += static_cast<int>(joint[z] < kNoOp && next == miners[z]);
    miners[z] = next;
  }
  Cells left = gold;
  for (const int piece : taken) left.erase(left.begin() + piece);
  const double eq11 =
      100 * static_cast<double>(taken.size()) * std::pow(0.9, 2 * CountPairs(miners) + 1.5 * bumps);

  ASSERT_EQ(box.Step(joint), left.empty() ? Outcome::kSuccess : Outcome::kRunning);
  ASSERT_EQ(box.Cells("miner"), miners);
  ASSERT_EQ(box.Cells("gold"), left);
  for (const double reward : box.rewards()) ASSERT_NEAR(reward, eq11, 1e-9);
  if (left.empty()) box.Reset();
}

TEST(Goldmine, FollowsTableOneAndEquationEleven) {
  for (const char* keys :
       {"", "width = 2\nheight = 1\nminers = 4\ngold = 64", "width = 1\nheight = 3\nminers = 1",
        "width = 6\nheight = 3\neast_walls = [[0, 0], [4, 2], [5, 1]]"}) {
    Sandbox box(fmt::format("domain = 'goldmine'\n{}", keys));
    for (int step = 0; step < 5000; ++step) ASSERT_NO_FATAL_FAILURE(CheckGoldmineStep(box)) << keys;
  }
}

TEST(Goldmine, AnEpisodeRotatesTheMinersAndShufflesTheGold) {
  Sandbox box("domain = 'goldmine'\nwidth = 100\nheight = 100");
  const Cells miners = box.Cells("miner");
  const Cells gold = box.Cells("gold");
  std::set<int> first_miners;
  std::set<int> first_pieces;
  for (int episode = 0; episode < 100; ++episode) {
    box.Reset();
    ASSERT_TRUE(std::ranges::is_permutation(box.Cells("miner"), miners));
    ASSERT_TRUE(std::ranges::is_permutation(box.Cells("gold"), gold));
    const auto place = [](const Cells& cells, Cell cell) {
      return static_cast<int>(std::ranges::find(cells, cell) - cells.begin());
    };
    first_miners.insert(place(miners, box.Cells("miner")[0]));
    first_pieces.insert(place(gold, box.Cells("gold")[0]));
  }
  EXPECT_EQ(first_miners.size(), 2U);
  EXPECT_EQ(first_pieces.size(), 6U);
}

TEST(Gridworld, AgentsFollowButNeitherSwapNorPush) {
  Sandbox box("domain = 'gridworld'\nwidth = 4");
  const Cells start = {{0, 0}, {1, 0}, {2, 0}};
  for (const std::vector<Action>& blocked : std::vector<std::vector<Action>>{
           {kEast, kWest, kWest}, {kEast, kEast, kNoOp}, {kEast, kEast, kNorth}}) {
    box.Step(blocked);
    EXPECT_EQ(box.Cells("agent"), start);
  }
  box.Step({kEast, kEast, kEast});
  EXPECT_EQ(box.Cells("agent"), (Cells{{1, 0}, {2, 0}, {3, 0}}));
}

TEST(Gridworld, ARandomAgentGetsAContestedCell) {
  Sandbox box("domain = 'gridworld'\nnorth_walls = []");
  std::array<int, 3> wins{};
  for (int episode = 0; episode < 3000; ++episode) {
    box.Reset();
    box.Step({kNorth, kNoOp, kNorth});
    box.Step({kEast, kNorth, kWest});
    const Cells cells = box.Cells("agent");
    ASSERT_EQ(std::ranges::count(cells, Cell{1, 1}), 1);
    ++wins[std::ranges::find(cells, Cell{1, 1}) - cells.begin()];
  }
  for (const int count : wins) EXPECT_NEAR(count, 1000, 100);
}

TEST(Gridworld, EachArrivalPaysAllAndEndsThatAgentsMoves) {
  Sandbox box("domain = 'gridworld'");
  double total = 0;
  for (Outcome outcome = Outcome::kRunning; outcome == Outcome::kRunning;) {
    outcome = box.Step(box.PickJoint());
    const Cells cells = box.Cells("agent");
    ASSERT_EQ(CountPairs(cells), 0);
    int arrived = 0;
    for (int z = 0; z < 3; ++z) {
      const bool there = cells[z] == Cell{z, 3};
      arrived += static_cast<int>(there);
      ASSERT_EQ(box.Legal(z), there ? ActionSet::Only(kNoOp) : ActionSet::FirstN(5));
      ASSERT_EQ(box.rewards()[z], box.rewards()[0]);
    }
    total += box.rewards()[0];
    ASSERT_EQ(total, arrived);
    ASSERT_EQ(outcome, arrived == 3 ? Outcome::kSuccess : Outcome::kRunning);
  }
}

// The offsets within `depth` of a predator, as Layout::Describe words them.
std::multiset<std::string> Offsets(Cell eye, const Cells& others, int depth) {
  std::multiset<std::string> seen;
  for (const auto [x, y] : others) {
    if (std::max(std::abs(x - eye.x), std::abs(y - eye.y)) > depth) continue;
    seen.insert(fmt::format("seen=1, x={}, y={}", x - eye.x, y - eye.y));
  }
  return seen;
}

std::multiset<std::string> Seen(const std::string& description, const std::string& name) {
  std::multiset<std::string> seen;
  for (const std::string& object : Split(description, ")")) {
    const std::size_t at = object.find("seen=1");
    if (at != std::string::npos && object.find(name) < at) seen.insert(object.substr(at));
  }
  return seen;
}

void CheckPredatorPreyStep(Sandbox& box) {
  const Scene scene = box.world().Draw();
  const std::vector<Action> joint = box.PickJoint();
  const Cells preys = box.Cells("prey");
  const Cells before = box.Cells("predator");
  const Outcome outcome = box.Step(joint);
  const Cells left = box.Cells("prey");
  const Cells predators = box.Cells("predator");
  ASSERT_EQ(outcome, left.empty() ? Outcome::kTruncated : Outcome::kRunning);
  for (int z = 0; z < box.seats(); ++z) {
    ASSERT_EQ(predators[z], Move(scene, before[z], joint[z]));
    ASSERT_EQ(std::ranges::count(left, predators[z]), 0);
    ASSERT_EQ(box.rewards()[z], preys.size() - left.size());
    Cells others = predators;
    others.erase(others.begin() + z);
    ASSERT_EQ(Seen(box.Describe(z), "prey"), Offsets(predators[z], left, scene.sight));
    ASSERT_EQ(Seen(box.Describe(z), "predator"), Offsets(predators[z], others, scene.sight));
  }
  if (!left.empty()) return;
  box.Reset();
  for (const Cell cell : box.Cells("predator")) {
    ASSERT_EQ(std::ranges::count(box.Cells("prey"), cell), 0);
  }
}

TEST(PredatorPrey, PredatorsSeeOffsetsWithinTheirDepthAndCatchOnce) {
  for (const char* keys : {"", "width = 8\nheight = 3\ndepth = 1\npreys = 5",
                           "width = 2\nheight = 9\ndepth = 6\npredators = 2"}) {
    Sandbox box(fmt::format("domain = 'predator-prey'\n{}", keys));
    for (int step = 0; step < 2000; ++step) {
      ASSERT_NO_FATAL_FAILURE(CheckPredatorPreyStep(box)) << keys;
    }
  }
}

TEST(PredatorPrey, APredatorIsBlindWhenKappaShowsItNothing) {
  for (const bool hidden : {false, true}) {
    Sandbox box(fmt::format("domain = 'predator-prey'\npredators = 2\nagent.hide = [{}]",
                            hidden ? "'Predator'" : ""));
    Stage stage(box.plan(), Random());
    std::array<Word, row::kState + 1> own{};
    std::array<Word, row::kState + 1> other{};
    int only_teammate = 0;
    for (int episode = 0; episode < 200; ++episode) {
      stage.Reset(box.random(), 1);
      stage.Observe(std::array{own.data(), other.data()}, 0);
      const std::vector<Piece> pieces = stage.world().Draw().pieces;  // Two preys, two predators.
      const bool prey = !Offsets(pieces[2].cell, {pieces[0].cell, pieces[1].cell}, 3).empty();
      const bool teammate = !Offsets(pieces[2].cell, {pieces[3].cell}, 3).empty();
      ASSERT_EQ(Observation(own.data(), 1).blind(), !prey && (hidden || !teammate));
      only_teammate += static_cast<int>(teammate && !prey);
    }
    EXPECT_GT(only_teammate, 0);
  }
}

TEST(PaperDomains, DefaultStatesFitOneWord) {
  for (const char* domain : {"goldmine", "gridworld", "predator-prey"}) {
    EXPECT_EQ(Sandbox("domain = " + Literal(domain)).State(0).size(), 1U) << domain;
  }
}

}  // namespace
}  // namespace dooq
