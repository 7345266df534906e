// The mazes of the abstract-trajectories paper, for one agent or a team. physics.h has the rules.

#include "core/error.h"
#include "env_server/domains.h"
#include "env_server/domains/maze/physics.h"
#include "env_server/domains/maze/search.h"

namespace dooq {
namespace maze {
namespace {

// What a step pays to every seat, by its Outcome.
using Rewards = std::array<double, 3>;
constexpr Rewards kGoal = {0, 1, 0};
constexpr Rewards kPoints = {-1, 100, -100};

class MazeWorld final : public World {
 public:
  MazeWorld(const Map& map, const std::vector<Code>& codes, const Rewards& rewards)
      : state_(map), codes_(codes), rewards_(rewards) {}

  void Reset(Random& /*random*/) override { state_ = State(*state_.map); }

  Outcome Step(std::span<const Action> joint, Random& random, std::span<double> rewards) override {
    const Outcome outcome = Advance(state_, joint, random);
    for (double& reward : rewards) reward = rewards_[static_cast<int>(outcome)];
    return outcome;
  }

  Sight Look(int /*seat*/, std::span<Code> objects) const override {
    Code* code = objects.data();
    for (const int place : state_.places) *code++ = codes_[place];
    const std::size_t count = state_.map->objects.size();
    for (std::size_t i = 0; i < count; ++i) code[i] = static_cast<Code>(state_.marked[i]);
    return {.legal = ActionSet::FirstN(4)};
  }

  [[nodiscard]] Scene Draw() const override {
    const Map& map = *state_.map;
    Scene scene{.width = map.width, .height = map.height};
    for (int y = 0; y < map.height; ++y) {
      for (int x = 0; x < map.width; ++x) {
        const Tile tile = map.tiles[map.PlaceOf({x, y})];
        if (tile == kWall) scene.blocks.push_back({x, y});
        if (tile == kExit) scene.pieces.push_back({"exit", 'E', {x, y}});
        if (tile >= 0 && !state_.marked[tile]) {
          scene.pieces.push_back({map.KindOf(tile).name, map.KindOf(tile).symbol, {x, y}});
        }
      }
    }
    for (int seat = 0; seat < std::ssize(state_.places); ++seat) {
      scene.pieces.push_back({"agent", 'S', map.CellOf(state_.places[seat]), seat});
    }
    return scene;
  }

  void Persist(Archive& archive) override { archive(state_.places, state_.marked, state_.held); }

 private:
  State state_;
  const std::vector<Code>& codes_;
  Rewards rewards_;
};

// Every kind is a class, even without objects, so that one [agent] table can serve all mazes.
Model MakeModel(const Map& map) {
  Model model;
  model.classes.push_back({.name = "Agent",
                           .attributes = {{"x", 0, map.width - 1}, {"y", 0, map.height - 1}},
                           .objects = static_cast<int>(map.starts.size())});
  for (int index = 0; index < std::ssize(map.kinds); ++index) {
    const Kind& kind = map.kinds[index];
    std::string name = kind.name;
    if (name[0] >= 'a') name[0] = static_cast<char>(name[0] - 'a' + 'A');
    model.classes.push_back({name, {Attribute::Flag(kind.attribute())}, map.Count(index)});
  }
  model.AddSeats(0, {"North", "East", "South", "West"});
  return model;
}

// Needed are the clearing of every obstacle and the first item of each kind that one needs.
void ListTrajectories(const Map& map, WorldFacts& facts) {
  KindSet tools = 0;
  for (const Object& object : map.objects) tools |= map.kinds[object.kind].needs;
  for (int index = 0; index < std::ssize(map.kinds); ++index) {
    const Kind& kind = map.kinds[index];
    for (int count = 0; count < map.Count(index); ++count) {
      const bool needed = kind.obstacle || (count == 0 && (tools & Only(index)) != 0);
      (needed ? facts.needed : facts.unneeded)
          .push_back({{kind.name + "." + kind.attribute(), count, count + 1}});
    }
  }
}

// The paper's undiscounted Q-learning earns points. Eq. 2 needs rewards of zero or more.
WorldDefaults MakeDefaults(bool points, bool team) {
  WorldDefaults defaults{.max_steps = points ? 300 : 1000, .episodes = 600, .joint_alpha = 1};
  defaults.agent.gamma = points ? 1 : 0.95;
  defaults.agent.epsilon = 1;
  defaults.agent.epsilon_decay = 0.99;
  // Teammates that explore make the world random for an independent learner.
  if (!team) defaults.agent.alpha = 1;
  return defaults;
}

class MazeBlueprint final : public Blueprint {
 public:
  MazeBlueprint(Map map, bool points) : map_(std::move(map)), rewards_(points ? kPoints : kGoal) {
    model = MakeModel(map_);
    facts.fixed_start = facts.fixed_evaluation_starts = true;
    facts.cells = std::int64_t{map_.width} * map_.height;
    facts.negative_rewards = points;
    ListTrajectories(map_, facts);
    defaults = MakeDefaults(points, map_.starts.size() > 1);
    codes_.resize(map_.tiles.size());
    for (int y = 0; y < map_.height; ++y) {
      for (int x = 0; x < map_.width; ++x) {
        codes_[map_.PlaceOf({x, y})] = model.classes[0].Encode({x, y});
      }
    }
  }

  [[nodiscard]] std::unique_ptr<World> Make(Random& /*random*/) const override {
    return std::make_unique<MazeWorld>(map_, codes_, rewards_);
  }

 private:
  Map map_;
  std::vector<Code> codes_;  // Of an agent, by its place.
  Rewards rewards_;
};

std::unique_ptr<Blueprint> Read(Settings& settings, const WorldContext& context) {
  const File file = settings.Attachment("map");
  const std::string reward =
      settings.Choice("reward", context.learner == "q" ? "points" : "goal", {"goal", "points"});
  Map map = ParseMap(file, ReadKinds(settings));
  const Solution solution = Solve(map);
  if (solution.impossible) {
    throw InputError(file.name +
                     ": the exit cannot be reached: every way to it meets a wall, or an obstacle "
                     "that the items on that way do not pass");
  }
  auto blueprint = std::make_unique<MazeBlueprint>(std::move(map), reward == "points");
  blueprint->facts.optimal_steps = solution.steps;
  return blueprint;
}

}  // namespace
}  // namespace maze

Domain MazeDomain() {
  return {"maze", "Find the exit, past obstacles that need items, alone or as a team", maze::Read};
}

}  // namespace dooq
