#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/action.h"
#include "core/agent_settings.h"
#include "core/archive.h"
#include "core/model.h"
#include "core/scene.h"
#include "core/settings.h"

namespace dooq {

// How a joint action leaves an episode. The values are stored in results.
enum class Outcome : std::uint8_t {
  kRunning = 0,
  kSuccess = 1,    // Terminated in a goal state.
  kFailure = 2,    // Terminated elsewhere.
  kTruncated = 3,  // Over, but learners must bootstrap through the last step.
};

// What a seat may do in the present state.
struct Sight {
  ActionSet legal;  // Never empty.
  // The seat is blind, and is to act at random, if every code that κ leaves it is 0. The world
  // cannot tell, since it does not know which classes are hidden.
  bool may_be_blind = false;
};

// The concrete state of one world in one trial. It draws only from the streams that it is given.
class World {
 public:
  virtual ~World() = default;

  // Starts an episode. Nothing of an earlier one may carry over, or evaluation would change
  // training.
  virtual void Reset(Random& random) = 0;

  // Applies one legal action for each seat, and writes each seat's reward.
  virtual Outcome Step(std::span<const Action> joint, Random& random,
                       std::span<double> rewards) = 0;

  // Writes the code of every object as the seat perceives it, in the order that Model gives.
  virtual Sight Look(int seat, std::span<Code> objects) const = 0;

  // The present state for `dooq describe` and replays.
  [[nodiscard]] virtual Scene Draw() const { return {}; }

  // Lists what Reset and Step change.
  virtual void Persist(Archive& archive) = 0;
};

// What learners and measures may assume about a world.
struct WorldFacts {
  bool deterministic = true;  // Step draws nothing.
  bool fixed_start = false;   // Reset draws nothing.
  bool negative_rewards = false;
  bool fixed_evaluation_starts = false;  // Every evaluation of a run has the same starts.
  std::int64_t cells = 1;            // Of its map or grid, which the limits on an experiment count.
  std::optional<int> optimal_steps;  // Of the shortest successful episode, where known.
  // A central controller moves one seat at a time, and the others take this action.
  Action wait_action = kNoAction;
  std::vector<Trajectory> needed;    // For the modes `given` and `options`.
  std::vector<Trajectory> unneeded;  // For the mode `wrong`.
  // By learner, the worst-case table entries that Section VI of the MOO-MDP paper derives.
  std::vector<std::pair<std::string, double>> paper_entries;
};

// The values of the settings that an experiment leaves out.
struct WorldDefaults {
  int max_steps = 5000;
  std::optional<int> evaluation_max_steps;  // By default max_steps.
  int evaluation_episodes = 1;
  bool evaluate_first = false;
  int episodes = 1000;
  int evaluate_every = 10;
  AgentSettings agent;       // Γ is every class unless agent.abstract says otherwise.
  double joint_alpha = 0.1;  // The step size of learners of joint actions.
};

// A domain with its settings read: all that the trials of one world have in common. Threads share
// it, so it does not change.
class Blueprint {
 public:
  virtual ~Blueprint() = default;

  // Makes the world of one trial, which may refer to this blueprint.
  [[nodiscard]] virtual std::unique_ptr<World> Make(Random& random) const = 0;

  Model model;
  WorldFacts facts;
  WorldDefaults defaults;
};

// What a domain may know of the experiment around a world.
struct WorldContext {
  std::string learner;  // The world's own, which some domains choose their defaults by.
  bool takes_negative_rewards = true;  // Of that learner.
};

struct Domain {
  std::string name;
  std::string summary;
  // Reads the domain's own keys of a [[world]] table. Throws InputError.
  std::unique_ptr<Blueprint> (*read)(Settings& settings, const WorldContext& context);
};

// A Domain::read for a blueprint whose constructor reads the settings.
template <typename Kind>
std::unique_ptr<Blueprint> ReadBlueprint(Settings& settings, const WorldContext& /*context*/) {
  return std::make_unique<Kind>(settings);
}

}  // namespace dooq
