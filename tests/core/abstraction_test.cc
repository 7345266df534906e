#include "core/abstraction.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/random.h"

namespace dooq {
namespace {

using Codes = std::vector<Code>;

Model Mine(int miners, int gold, int side) {
  const std::vector<Attribute> place = {{"x", 0, side - 1}, {"y", 0, side - 1}};
  Model model{
      .classes = {{"Miner", place, miners}, {"Wall", place, 4, true}, {"Gold", place, gold}}};
  model.AddSeats(0, {"Wait"});
  return model;
}

std::vector<Word> Apply(const Abstraction& kappa, Codes objects) {
  std::vector<Word> state(kappa.layout().words);
  kappa.Apply(objects, state.data());
  return state;
}

// Three miners at (1, 1), (0, 1) and (0, 0), and gold at (1, 0) and (0, 0), as seat 1 sees them.
std::string Example(const Names& abstracted, const Names& hidden) {
  const Abstraction kappa(Mine(3, 2, 2), 1, abstracted, hidden);
  return kappa.layout().Describe(Apply(kappa, {3, 2, 0, 1, 0}));
}

TEST(Kappa, PutsTheOwnObjectFirstAndTheOthersInIdOrder) {
  EXPECT_EQ(
      Example({}, {}),
      "self(x=0, y=1) miner[0](x=1, y=1) miner[1](x=0, y=0) gold[0](x=1, y=0) gold[1](x=0, y=0)");
}

TEST(Kappa, SortsOnlyTheClassesInGamma) {
  EXPECT_EQ(
      Example({"Miner"}, {}),
      "self(x=0, y=1) miner[0](x=0, y=0) miner[1](x=1, y=1) gold[0](x=1, y=0) gold[1](x=0, y=0)");
}

TEST(Kappa, LeavesOutHiddenClassesButNotTheOwnObject) {
  EXPECT_EQ(Example({"Gold"}, {"Miner"}), "self(x=0, y=1) gold[0](x=0, y=0) gold[1](x=1, y=0)");
}

TEST(Kappa, ListsTeammatesAsTheStateDoes) {
  std::vector<int> seats(2);
  Abstraction(Mine(3, 0, 2), 1, {"Miner"}, {}).ListTeammates(Codes{3, 2, 0}, seats);
  EXPECT_EQ(seats, (std::vector{2, 0}));
  // The order of hidden teammates must not tell where they are.
  Abstraction(Mine(3, 0, 2), 1, {"Miner"}, {"Miner"}).ListTeammates(Codes{3, 2, 0}, seats);
  EXPECT_EQ(seats, (std::vector{0, 2}));
}

// A mine of any size, from one word to many, with its objects anywhere.
struct AnyMine {
  int miners = *rc::gen::inRange(1, 20);
  int gold = *rc::gen::inRange(1, 70);
  int side = *rc::gen::element(2, 8, 512);
  int seat = *rc::gen::inRange(0, miners);
  Model model = Mine(miners, gold, side);
  Random random{Seed().With(*rc::gen::arbitrary<std::uint64_t>())};

  Codes Scatter() {
    Codes objects(miners + gold);
    for (Code& code : objects) code = random.Below(side * side);
    return objects;
  }

  // Gives the gold pieces and the other miners new ids.
  Codes Rename(Codes objects) {
    std::swap(objects[0], objects[seat]);
    std::span others = std::span(objects).subspan(1, miners - 1);
    std::span pieces = std::span(objects).subspan(miners);
    random.Shuffle(others);
    random.Shuffle(pieces);
    std::swap(objects[0], objects[seat]);
    return objects;
  }
};

RC_GTEST_PROP(Kappa, IgnoresTheIdsOfClassesInGamma, ()) {
  AnyMine mine;
  const Abstraction kappa(mine.model, mine.seat, {"Miner", "Gold"}, {});
  const Codes objects = mine.Scatter();
  RC_ASSERT(Apply(kappa, objects) == Apply(kappa, mine.Rename(objects)));
}

RC_GTEST_PROP(Kappa, KeepsTheIdsOfOtherClasses, ()) {
  AnyMine mine;
  const Abstraction kappa(mine.model, mine.seat, {}, {});
  const Codes objects = mine.Scatter();
  const Codes renamed = mine.Rename(objects);
  RC_ASSERT((Apply(kappa, objects) == Apply(kappa, renamed)) == (objects == renamed));
}

RC_GTEST_PROP(Kappa, ShowsAChangeToAnyObjectThatIsNotHidden, (bool hide_gold)) {
  AnyMine mine;
  const Abstraction kappa(mine.model, mine.seat, {"Miner", "Gold"},
                          hide_gold ? Names{"Gold"} : Names{});
  const Codes objects = mine.Scatter();
  const int object = mine.random.Below(mine.miners + mine.gold);
  Codes moved = objects;
  moved[object] ^= 1;
  RC_ASSERT((Apply(kappa, objects) == Apply(kappa, moved)) == (hide_gold && object >= mine.miners));
}

}  // namespace
}  // namespace dooq
