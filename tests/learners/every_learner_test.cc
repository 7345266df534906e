// What holds for every learner in every domain. Listing either enrols it here.

#include <gtest/gtest.h>

#include "agent/player.h"
#include "env_server/stage.h"
#include "tests/support/sandbox.h"

namespace dooq {
namespace {

constexpr int kEpisodeSteps = 150;

// A world and its agents, as the cycle joins them.
class Game {
 public:
  Game(const WorldPlan& plan, const LearnerKind& kind, std::uint64_t seed)
      : plan_(plan), stage_(plan, Random()) {
    for (const SeatPlan& seat : plan.seats) {
      if (!seat.brief) continue;
      players_.push_back(
          std::make_unique<Player>(kind, *seat.brief, Seed(seed).With(rows_.size())));
      rows_.push_back(buffers_.emplace_back(seat.brief->RowWords()).data());
    }
    stage_.Reset(chance_, kEpisodeSteps);
  }

  // Trains for some rounds, and returns the actions taken.
  std::vector<Action> Train(int rounds) {
    std::vector<Action> taken;
    for (; rounds > 0; --rounds) {
      const std::vector<Action> joint = Ask(stage_, 0);
      if (stage_.over()) {
        stage_.Reset(chance_, kEpisodeSteps);
        continue;
      }
      taken.insert(taken.end(), joint.begin(), joint.end());
      stage_.Step(joint, chance_);
    }
    return taken;
  }

  void FinishEpisode() {
    while (!stage_.over()) Train(1);
    Train(1);
  }

  void Evaluate() {
    Stage stage(plan_, Random());
    Random chance(Seed(2));
    stage.Reset(chance, kEpisodeSteps);
    while (!stage.over()) stage.Step(Ask(stage, row::kEvaluating), chance);
  }

  [[nodiscard]] std::uint64_t entries() const { return players_[0]->learner().Size().entries; }

  void Persist(Archive& archive) {
    archive(stage_, chance_);
    for (const auto& player : players_) archive(*player);
  }

 private:
  std::vector<Action> Ask(Stage& stage, Word flags) {
    stage.Observe(rows_, flags);
    std::vector<Action> joint;
    for (std::size_t i = 0; i < players_.size(); ++i) joint.push_back(players_[i]->Play(rows_[i]));
    if (stage.over()) return {};
    for (const Role& role : plan_.blueprint->model.seats) {
      if (joint.size() == plan_.seats.size()) break;
      const auto [rest, own] = std::div(joint.back(), static_cast<int>(role.actions.size()));
      joint.back() = own;
      joint.push_back(rest);
    }
    for (int seat = 0; seat < std::ssize(joint); ++seat) {
      if (!stage.legal(seat).Contains(joint[seat])) throw std::runtime_error("an illegal action");
    }
    return joint;
  }

  const WorldPlan& plan_;
  Stage stage_;
  Random chance_;
  std::vector<std::unique_ptr<Player>> players_;
  std::vector<std::vector<Word>> buffers_;
  std::vector<Word*> rows_;
};

// The indices of a learner and a domain.
class EveryLearner : public testing::TestWithParam<std::tuple<int, int>> {
 protected:
  [[nodiscard]] Game Open(std::uint64_t seed = 1) const { return {box_.plan(), kind_, seed}; }

 private:
  const LearnerKind& kind_ = ExampleCatalog().learners[std::get<0>(GetParam())];
  Sandbox box_{SampleWorld(ExampleCatalog().domains[std::get<1>(GetParam())].name, kind_.name)};
};

TEST_P(EveryLearner, TheSeedDecidesItsLegalActions) {
  const std::vector<Action> actions = Open(1).Train(2000);
  EXPECT_EQ(Open(1).Train(2000), actions);
  EXPECT_NE(Open(2).Train(2000), actions);
}

TEST_P(EveryLearner, GoesOnAlikeWhenRestoredBetweenAnyTwoRounds) {
  Game game = Open();
  for (const int rounds : {0, 1, 1000, 37, 2000}) {
    game.Train(rounds);
    Game restored = Open();
    Archive::Load(Archive::Save(game), restored);
    ASSERT_EQ(restored.Train(400), game.Train(400));
    ASSERT_EQ(restored.entries(), game.entries());
  }
}

TEST_P(EveryLearner, LearnsNothingFromAnEvaluation) {
  Game plain = Open();
  Game evaluated = Open();
  for (int evaluation = 0; evaluation < 10; ++evaluation) {
    ASSERT_EQ(evaluated.Train(300), plain.Train(300));
    plain.FinishEpisode();
    evaluated.FinishEpisode();
    evaluated.Evaluate();
    ASSERT_EQ(evaluated.entries(), plain.entries());
  }
}

INSTANTIATE_TEST_SUITE_P(
    Listed, EveryLearner,
    testing::Combine(testing::Range(0, static_cast<int>(ExampleCatalog().learners.size())),
                     testing::Range(0, static_cast<int>(ExampleCatalog().domains.size()))),
    [](const auto& test) {
      return TestName(ExampleCatalog().learners[std::get<0>(test.param)].name + "_in_" +
                      ExampleCatalog().domains[std::get<1>(test.param)].name);
    });

}  // namespace
}  // namespace dooq
