#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/agent_settings.h"
#include "core/archive.h"
#include "core/observation.h"

namespace dooq {

// What a learner needs from the server beyond its own observation.
enum class Needs {
  kNothing,
  kTeamActions,  // Its teammates' legal actions and last actions.
  kWholeTeam,    // All seats of its world, merged: it sees all observations and acts for all.
};

// The learned option of one given change, for the mode `options`.
struct OptionGuide {
  Change change;
  std::vector<Word> states;  // Abstract states, one after the other.
  // For each state and action: the fewest moves, starting with that action, that make the change.
  // 0 if none do.
  std::vector<std::int32_t> moves;
};

// All that an agent is told about its seat in one variant. It never includes the map.
struct SeatBrief {
  std::string variant;
  std::string world;
  std::string domain;
  int world_index = 0;
  int seat = 0;
  int seats = 1;  // In this world.
  Layout layout;
  Names actions;
  std::vector<Names> teammate_actions;  // Empty unless the learner needs its team.
  Action wait_action = kNoAction;       // See WorldFacts.
  bool deterministic = true;
  bool fixed_start = false;
  bool negative_rewards = false;
  int episodes = 0;
  int max_steps = 0;
  AgentSettings agent;
  std::string agent_text;  // `agent` as TOML.
  std::vector<OptionGuide> guides;

  [[nodiscard]] int RowWords() const {
    return row::kState + layout.words +
           row::kTeammateWords * static_cast<int>(teammate_actions.size());
  }
};

struct TableSize {
  std::uint64_t entries = 0;  // Legal actions, summed over the states met in training.
  std::uint64_t bytes = 0;    // Memory held, roughly.
};

// One state of a learned table, for export.
struct TableRow {
  AbstractState state;
  std::vector<std::pair<std::string, double>> values;  // By the name of the action or option.
  std::string policy;                                  // Empty if the learner keeps none.
};

// One agent in one trial. In training, each observation goes first to Learn, unless it starts an
// episode, and then to Act, unless it ends one; trajectories arrive between the two. In evaluation
// only Act is called.
class Learner {
 public:
  virtual ~Learner() = default;

  // Chooses a legal action. `epsilon` is the chance to explore: 0 in evaluation and 1 when blind.
  // `random` is the training or the evaluation stream, and the only chance a learner may use.
  virtual Action Act(const Observation& seen, double epsilon, Random& random) = 0;

  // Learns from the result of the last action.
  virtual void Learn(const Observation& result) = 0;

  // Takes a trajectory that a peer broadcast.
  virtual void Hear(const Trajectory& /*trajectory*/) {}

  [[nodiscard]] virtual TableSize Size() const { return {}; }

  // What a state adds to TableSize::entries.
  [[nodiscard]] virtual int CountEntries(const Observation& seen) const {
    return seen.legal().size();
  }

  // Calls `visit` with each state of the table, in the order in which they were met.
  virtual void ListTable(const std::function<void(const TableRow&)>& /*visit*/) const {}

  // The option that the last action belonged to, for replays, or "".
  [[nodiscard]] virtual std::string RunningOption() const { return ""; }

  // Lists the state for a checkpoint, which can come between any two observations.
  virtual void Persist(Archive& archive) = 0;

  // The trajectories to broadcast. The seat empties it after each observation.
  std::vector<Trajectory>& outbox() { return outbox_; }

 private:
  std::vector<Trajectory> outbox_;
};

struct LearnerKind {
  std::string name;
  std::string summary;
  // The brief outlives the learner.
  std::unique_ptr<Learner> (*make)(const SeatBrief& brief) = nullptr;
  Needs needs = Needs::kNothing;
  bool keeps_ids = false;  // Γ is empty, whatever the settings say.
  bool takes_negative_rewards = true;
  bool takes_trajectories = false;
  // Why the learner cannot play this seat, or "".
  std::string (*objection)(const SeatBrief& brief) = nullptr;
};

// The learner of a seat that a custom process plays.
inline constexpr std::string_view kExternal = "external";

}  // namespace dooq
