// What holds for every domain. Listing a domain in env_server/domains.h enrols it here.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <fstream>

#include "core/limits.h"
#include "tests/support/sandbox.h"

namespace dooq {
namespace {

std::string Picture(const Sandbox& box) {
  std::string text = FormatScene(box.world().Draw());
  for (int seat = 0; seat < box.seats(); ++seat) {
    Names legal;
    for (const Action action : box.Legal(seat)) {
      legal.push_back(box.model().seats[seat].actions.at(action));
    }
    text += fmt::format("seat {} sees {}\n       may {}\n", seat, box.Describe(seat), Join(legal));
  }
  return text;
}

// Random play as text, for some steps or to the end of the episode.
std::string Play(Sandbox& box, int steps) {
  const Names outcomes = {"running", "success", "failure", "truncated"};
  std::string text = Picture(box);
  Outcome outcome = Outcome::kRunning;
  for (int step = 1; step <= steps && outcome == Outcome::kRunning; ++step) {
    const std::vector<Action> joint = box.PickJoint();
    outcome = box.Step(joint);
    text += fmt::format("\nstep {}:", step);
    for (int seat = 0; seat < box.seats(); ++seat) {
      text += fmt::format(" {} earns {:.6g},", box.model().seats[seat].actions[joint[seat]],
                          box.rewards()[seat]);
    }
    text += fmt::format(" {}\n{}", outcomes[static_cast<int>(outcome)], Picture(box));
  }
  return text;
}

void ExpectSeatIsSound(const Sandbox& box, int seat) {
  const ActionSet legal = box.Legal(seat);
  const auto actions = static_cast<int>(box.model().seats[seat].actions.size());
  EXPECT_FALSE(legal.empty());
  EXPECT_EQ(legal.bits() & ~ActionSet::FirstN(actions).bits(), 0U);

  std::vector<Code> objects(box.model().CountObjects(), ~Code{0});
  box.world().Look(seat, objects);
  auto object = objects.begin();
  for (const Class& type : box.model().classes) {
    for (int id = 0; id < type.objects && !type.constant; ++id) {
      EXPECT_EQ(Word{*object++} >> type.bits(), 0U) << type.name << " " << id;
    }
  }
  const std::vector<Word> state = box.State(seat);
  for (const Field& field : box.plan().seats[seat].kappa.layout().fields) {
    EXPECT_LE(field.Read(state), field.max) << field.object << "." << field.attribute;
  }
}

class EveryDomain : public testing::TestWithParam<std::string> {
 protected:
  static Sandbox Open(std::uint64_t seed = 1) { return Sandbox(SampleWorld(GetParam()), seed); }
};

TEST_P(EveryDomain, RandomPlayKeepsToTheModel) {
  Sandbox box = Open();
  const WorldFacts& facts = box.plan().blueprint->facts;
  int episodes = 0;
  for (int step = 0; (step < 2000 || episodes == 0) && !HasFailure(); ++step) {
    ASSERT_LT(step, 200'000) << "random play ends no episode";
    const Outcome outcome = box.Step(box.PickJoint());
    for (int seat = 0; seat < box.seats(); ++seat) {
      ExpectSeatIsSound(box, seat);
      EXPECT_TRUE(std::isfinite(box.rewards()[seat]));
      EXPECT_TRUE(facts.negative_rewards || box.rewards()[seat] >= 0);
      EXPECT_TRUE(facts.wait_action == kNoAction || box.Legal(seat).Contains(facts.wait_action));
    }
    if (outcome == Outcome::kRunning) continue;
    ++episodes;
    box.Reset();
  }
}

TEST_P(EveryDomain, DrawsChanceOnlyWhereItsFactsSaySo) {
  Sandbox box = Open();
  const WorldFacts& facts = box.plan().blueprint->facts;
  const auto draws = [&](const auto& work) {
    Random before = box.random();
    work();
    return before.Bits() != box.random().Bits();
  };
  for (int step = 0; step < 500; ++step) {
    const std::vector<Action> joint = box.PickJoint();
    Outcome outcome{};
    ASSERT_FALSE(draws([&] { outcome = box.Step(joint); }) && facts.deterministic);
    if (outcome != Outcome::kRunning || step == 0) {
      ASSERT_FALSE(draws([&] { box.Reset(); }) && facts.fixed_start);
    }
  }
}

TEST_P(EveryDomain, TheSeedDecidesThePlay) {
  Sandbox first = Open(7);
  Sandbox again = Open(7);
  Sandbox other = Open(8);
  const std::string play = Play(first, 50);
  EXPECT_EQ(play, Play(again, 50));
  EXPECT_NE(play, Play(other, 50));
}

TEST_P(EveryDomain, ARestoredWorldGoesOnAlike) {
  Sandbox box = Open();
  for (int step = 0; step < 600; ++step) {
    if (box.Step(box.PickJoint()) != Outcome::kRunning) box.Reset();
    if (step % 60 != 59) continue;
    Sandbox restored = Open();
    Archive::Load(Archive::Save(box.world()), restored.world());
    restored.random() = box.random();
    ASSERT_EQ(Play(restored, 30), Play(box, 30));
    box.Reset();
  }
}

TEST_P(EveryDomain, AnEpisodeLeavesNothingToTheNext) {
  Sandbox fresh = Open();
  Sandbox used = Open();
  Play(used, 200);
  used.random() = fresh.random();
  fresh.Reset();
  used.Reset();
  EXPECT_EQ(Play(used, 50), Play(fresh, 50));
}

TEST_P(EveryDomain, ThePlaythroughIsAsCommitted) {
  Sandbox box = Open();
  const std::string play = Play(box, 12);
  const std::string path = fmt::format("{}/tests/playthroughs/{}.txt", DOOQ_SOURCE_DIR, GetParam());
  if (std::getenv("DOOQ_WRITE_PLAYTHROUGHS") != nullptr) std::ofstream(path) << play;
  ASSERT_TRUE(std::filesystem::exists(path)) << "run scripts/playthroughs";
  EXPECT_EQ(play, ReadFile(path, limits::kFileBytes))
      << "if the change is meant, run scripts/playthroughs";
}

Names DomainNames() {
  Names names;
  for (const Domain& domain : ExampleCatalog().domains) names.push_back(domain.name);
  return names;
}

INSTANTIATE_TEST_SUITE_P(Listed, EveryDomain, testing::ValuesIn(DomainNames()),
                         [](const auto& test) { return TestName(test.param); });

}  // namespace
}  // namespace dooq
