// Propositions 1 and 2 of the MOO-MDP paper, against value iteration on the joint problem.

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "tests/support/sandbox.h"

namespace dooq {
namespace {

constexpr double kGamma = 0.9;
constexpr double kTolerance = 1e-3;  // The learners hold floats, of up to a few hundred.

std::vector<std::vector<Action>> ListJointActions(const Sandbox& box) {
  std::vector<std::vector<Action>> joints(1);
  for (int seat = 0; seat < box.seats(); ++seat) {
    std::vector<std::vector<Action>> longer;
    for (const std::vector<Action>& joint : joints) {
      for (const Action action : box.Legal(seat)) longer.emplace_back(joint).push_back(action);
    }
    joints = std::move(longer);
  }
  return joints;
}

// Q* of a deterministic world, over the concrete states that its episodes can reach.
class JointSolution {
 public:
  struct Edge {
    std::vector<Action> joint;
    double reward;
    int next;  // -1 at the end of an episode.
  };
  struct State {
    std::string saved;
    std::vector<Edge> edges;
    double value = 0;
  };

  explicit JointSolution(Sandbox& box) {
    for (int episode = 0; episode < 100; ++episode) {
      box.Reset();
      Number(box);
    }
    for (std::size_t state = 0; state < states.size(); ++state) Expand(box, state);
    for (bool rose = true; rose;) {
      rose = false;
      for (State& state : states) {
        const double before = state.value;
        for (const Edge& edge : state.edges) state.value = std::max(state.value, Q(edge));
        rose |= state.value > before;
      }
    }
  }

  [[nodiscard]] double Q(const Edge& edge) const {
    return edge.reward + (edge.next < 0 ? 0 : kGamma * states[edge.next].value);
  }

  std::vector<State> states;

 private:
  int Number(const Sandbox& box) {
    const auto [entry, fresh] = numbers_.emplace(Archive::Save(box.world()), states.size());
    if (fresh) states.push_back({entry->first});
    return entry->second;
  }

  void Expand(Sandbox& box, std::size_t state) {
    Archive::Load(states[state].saved, box.world());
    for (const std::vector<Action>& joint : ListJointActions(box)) {
      Archive::Load(states[state].saved, box.world());
      const int next = box.Step(joint) == Outcome::kRunning ? Number(box) : -1;
      states[state].edges.push_back({joint, box.rewards()[0], next});
    }
  }

  std::map<std::string, int> numbers_;
};

using Table = std::map<std::vector<Word>, TableRow>;

using Team = std::vector<std::unique_ptr<Learner>>;

// Lets the team take one joint action in the present state, by leaving each seat no other.
void Teach(Team& team, Sandbox& box, const std::vector<Action>& joint) {
  for (int z = 0; z < box.seats(); ++z) {
    const auto row = MakeRow(Status::kStart, 0, ActionSet::Only(joint[z]), box.State(z));
    team[z]->Act({row.data(), 1}, 1, box.random());
  }
  const bool ended = box.Step(joint) != Outcome::kRunning;
  for (int z = 0; z < box.seats(); ++z) {
    const auto row = MakeRow(ended ? Status::kTerminated : Status::kRunning, box.rewards()[z],
                             box.Legal(z), box.State(z));
    team[z]->Learn({row.data(), 1});
  }
}

// Each seat's table after the team has tried every joint action in every state, as Assumption 5
// asks, in random order and more often than a best episode has steps.
std::vector<Table> Train(Sandbox& box, const JointSolution& solution) {
  Team team;
  for (const SeatPlan& seat : box.plan().seats) {
    const auto& kinds = ExampleCatalog().learners;
    team.push_back(
        std::ranges::find(kinds, seat.brief->agent.learner, &LearnerKind::name)->make(*seat.brief));
  }
  std::vector<std::pair<const JointSolution::State*, const JointSolution::Edge*>> pairs;
  for (const auto& state : solution.states) {
    for (const auto& edge : state.edges) pairs.emplace_back(&state, &edge);
  }
  for (int sweep = 0; sweep < 10; ++sweep) {
    box.random().Shuffle(pairs);
    for (const auto& [state, edge] : pairs) {
      Archive::Load(state->saved, box.world());
      Teach(team, box, edge->joint);
    }
  }
  std::vector<Table> tables(team.size());
  for (int z = 0; z < box.seats(); ++z) {
    team[z]->ListTable([&](const TableRow& row) {
      tables[z][{row.state.begin(), row.state.end()}] = row;
    });
  }
  return tables;
}

struct Case {
  const char* name;
  const char* keys;
  // Whether every seat's κ joins the same concrete states. Otherwise the seats may keep their parts
  // of different best joint actions.
  bool coordinates = true;
};

class Propositions : public testing::TestWithParam<Case> {};

TEST_P(Propositions, LocalTablesProjectTheJointOptimumAndTheTeamPlaysIt) {
  Sandbox box(GetParam().keys);
  const JointSolution solution(box);
  const std::vector<Table> tables = Train(box, solution);
  for (const JointSolution::State& state : solution.states) {
    ASSERT_GT(state.value, 0);
    Archive::Load(state.saved, box.world());
    std::vector<Action> policy;
    for (int z = 0; z < box.seats(); ++z) {
      const TableRow& row = tables[z].at(box.State(z));
      // Proposition 1, Eq. 4: Q_z(κ(s, z), a) = max Q*(s, u) over the u in which z plays a.
      for (const Action action : box.Legal(z)) {
        double projection = 0;
        for (const JointSolution::Edge& edge : state.edges) {
          if (edge.joint[z] == action) projection = std::max(projection, solution.Q(edge));
        }
        ASSERT_NEAR(row.values[action].second, projection, kTolerance) << box.Describe(z);
        if (row.values[action].first == row.policy) policy.push_back(action);
      }
    }
    if (!GetParam().coordinates) continue;
    // Proposition 2, Eq. 6: the seats' policies make up a best joint action.
    const auto played = std::ranges::find(state.edges, policy, &JointSolution::Edge::joint);
    ASSERT_NE(played, state.edges.end());
    ASSERT_NEAR(solution.Q(*played), state.value, kTolerance) << box.Describe(0);
  }
}

INSTANTIATE_TEST_SUITE_P(
    SmallWorlds, Propositions,
    testing::Values(
        Case{"dooq_two_miners", "domain = 'goldmine'\nwidth = 3\nheight = 2\nminers = 2\ngold = 2"},
        Case{"dql_three_miners",
             "domain = 'goldmine'\nwidth = 3\nheight = 1\ngold = 2\nagent.learner = 'dql'"},
        Case{"dooq_three_named_miners",
             "domain = 'goldmine'\nwidth = 3\nheight = 1\ngold = 2\nagent.abstract = ['Gold']"},
        Case{"dooq_three_nameless_miners", "domain = 'goldmine'\nwidth = 3\nheight = 1\ngold = 2",
             false},
        Case{"dooq_lone_agent", "domain = 'gridworld'\nagents = 1"}),
    [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace dooq
