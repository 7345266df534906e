// The learners' updates on worked examples.

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "tests/support/sandbox.h"

namespace dooq {
namespace {

enum : Action { kA, kB, kC };
using Values = std::map<std::string, double>;
using Actions = std::set<Action>;

// A learner with the actions A, B and C and γ = α = 1/2, in states that are plain numbers.
class Pupil {
 public:
  explicit Pupil(const std::string& name, int seats = 1, Action wait = kNoAction)
      : brief_{.seats = seats,
               .actions = {"A", "B", "C"},
               .teammate_actions = std::vector<Names>(seats - 1, {"A", "B", "C"}),
               .wait_action = wait,
               .agent = {.gamma = 0.5, .alpha = 0.5}},
        learner_(
            std::ranges::find(ExampleCatalog().learners, name, &LearnerKind::name)->make(brief_)) {}

  // Explores in `from` until the learner answers `action`, and teaches it the result.
  void Teach(Word from, Action action, double reward, Word to, Status status = Status::kRunning,
             Action teammate = kA) {
    const std::vector<Word> start = Row(Status::kStart, 0, from, kA);
    while (learner_->Act({start.data(), 1}, 1, random_) != action) continue;
    learner_->Learn({Row(status, reward, to, teammate).data(), 1});
  }

  // All that it does in a state when evaluated.
  Actions Greedy(Word state) {
    std::vector<Word> seen = Row(Status::kStart, 0, state, kA);
    seen[row::kStatus] |= row::kEvaluating;
    Actions actions;
    for (int i = 0; i < 200; ++i) actions.insert(learner_->Act({seen.data(), 1}, 0, random_));
    return actions;
  }

  // The values in a state that are not 0.
  [[nodiscard]] Values Q(Word state) const {
    Values values;
    learner_->ListTable([&](const TableRow& row) {
      for (const auto& [name, value] : row.values) {
        if (row.state[0] == state && value != 0) values[name] = value;
      }
    });
    return values;
  }

  [[nodiscard]] std::uint64_t entries() const { return learner_->Size().entries; }

  ActionSet legal = ActionSet::FirstN(3);  // For every seat.

 private:
  [[nodiscard]] std::vector<Word> Row(Status status, double reward, Word state,
                                      Action teammate) const {
    return MakeRow(status, reward, legal, {state}, {legal.bits(), static_cast<Word>(teammate)});
  }

  SeatBrief brief_;
  std::unique_ptr<Learner> learner_;
  Random random_;
};

TEST(EquationTwo, KeepsTheBestOutcomeSeen) {
  Pupil dooq("dooq");
  dooq.Teach(2, kB, 8, 3);
  dooq.Teach(1, kA, 1, 2);
  EXPECT_EQ(dooq.Q(1), (Values{{"A", 1 + 0.5 * 8}}));
  dooq.Teach(1, kA, 4, 3);
  EXPECT_EQ(dooq.Q(1), (Values{{"A", 5}}));
  dooq.Teach(1, kA, 3, 2);
  EXPECT_EQ(dooq.Q(1), (Values{{"A", 7}}));
  EXPECT_EQ(dooq.entries(), 9U);
}

TEST(EquationTwo, BootstrapsThroughATruncationButNotATermination) {
  Pupil dooq("dooq");
  dooq.Teach(2, kA, 8, 3);
  dooq.Teach(1, kA, 1, 2, Status::kTerminated);
  dooq.Teach(1, kB, 1, 2, Status::kTruncated);
  EXPECT_EQ(dooq.Q(1), (Values{{"A", 1}, {"B", 5}}));
}

TEST(EquationFive, OnlyAStrictRiseMovesThePolicy) {
  Pupil dooq("dooq");
  dooq.Teach(1, kA, 0, 2);
  EXPECT_EQ(dooq.Greedy(1), (Actions{kA, kB, kC}));
  dooq.Teach(1, kB, 4, 2);
  EXPECT_EQ(dooq.Greedy(1), Actions{kB});
  dooq.Teach(1, kA, 4, 2);
  dooq.Teach(1, kC, 4, 2);
  EXPECT_EQ(dooq.Greedy(1), Actions{kB});
  dooq.Teach(1, kC, 4.5, 2);
  EXPECT_EQ(dooq.Greedy(1), Actions{kC});
}

// Both (A, B) and (B, A) pay 10, so each table ties A with B. Breaking ties alone could give (A,
// A).
TEST(EquationFive, ATeamKeepsTheFirstBestJointAction) {
  Pupil first("dooq");
  Pupil second("dooq");
  for (const auto& [a, b] : {std::pair(kA, kA), {kB, kA}, {kA, kB}, {kB, kB}}) {
    first.Teach(1, a, a == b ? 0 : 10, 2);
    second.Teach(1, b, a == b ? 0 : 10, 2);
  }
  EXPECT_EQ(first.Q(1), (Values{{"A", 10}, {"B", 10}}));
  EXPECT_EQ(second.Q(1), first.Q(1));
  EXPECT_EQ(first.Greedy(1), Actions{kB});
  EXPECT_EQ(second.Greedy(1), Actions{kA});
}

TEST(QLearning, AveragesOutcomes) {
  Pupil q("q");
  q.Teach(2, kB, 8, 3);
  q.Teach(1, kA, 6, 2);
  EXPECT_EQ(q.Q(1), (Values{{"A", 4}}));
  q.Teach(1, kA, -8, 2, Status::kTerminated);
  EXPECT_EQ(q.Q(1), (Values{{"A", -2}}));
  EXPECT_EQ(q.Greedy(1), (Actions{kB, kC}));
}

TEST(Maql, LearnsJointActionsAndPlaysItsPartOfABestOne) {
  Pupil maql("maql", 2);
  maql.Teach(2, kB, 8, 3, Status::kRunning, kC);
  maql.Teach(1, kA, 6, 2, Status::kRunning, kB);
  maql.Teach(1, kA, 2, 2, Status::kTerminated, kC);
  EXPECT_EQ(maql.Q(1), (Values{{"A+B", 4}, {"A+C", 1}}));
  EXPECT_EQ(maql.Greedy(1), Actions{kA});
  maql.Teach(1, kC, 8, 3);
  EXPECT_EQ(maql.Greedy(1), (Actions{kA, kC}));
  EXPECT_EQ(maql.entries(), 3U * 9);
  maql.legal = maql.legal.Without(kB);
  EXPECT_EQ(maql.Greedy(1), Actions{kC});
}

TEST(Saql, AnswersInMixedRadixAndPrefersAnUntriedChoiceToALoss) {
  Pupil saql("saql", 2);
  saql.legal = ActionSet::FirstN(2);
  saql.Teach(1, kA + 3 * kB, -2, 2);
  EXPECT_EQ(saql.Q(1), (Values{{"A+B", -1}}));
  EXPECT_EQ(saql.Greedy(1), (Actions{0, 1, 4}));
  for (const Action joint : {0, 1, 4}) saql.Teach(1, joint, -4, 2);
  EXPECT_EQ(saql.Greedy(1), Actions{3});
}

TEST(Saql, MovesOneSeatAtATimeWhereTheOthersCanWait) {
  Pupil saql("saql", 2, kC);
  EXPECT_EQ(saql.Greedy(1), (Actions{kA + 3 * kC, kB + 3 * kC, kC + 3 * kA, kC + 3 * kB}));
  saql.Teach(1, kC + 3 * kB, 2, 2);
  EXPECT_EQ(saql.Q(1), (Values{{"C+B", 1}}));
  EXPECT_EQ(saql.Greedy(1), Actions{kC + 3 * kB});
  EXPECT_EQ(saql.entries(), 2U * 4);
}

}  // namespace
}  // namespace dooq
