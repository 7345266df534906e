#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/settings.h"
#include "core/trajectory.h"

namespace dooq {

enum class TrajectoryMode {
  kOff,
  kOwn,      // Discovery without peers.
  kShare,    // Discovery, with broadcasts to and from the trial's other seats.
  kGiven,    // Only the given trajectories; by default those that the world needs.
  kOptions,  // As kGiven, with their options already learned.
  kWrong,    // As kGiven; by default those that the world does not need.
};

// The [agent] table of one seat. docs/experiment-file.md describes each key.
struct AgentSettings {
  std::string learner = "dooq";
  double gamma = 0.9;
  double epsilon = 0.1;
  double epsilon_decay = 1;
  std::optional<double> alpha;
  Names abstract;  // Γ.
  Names hide;
  bool count_evaluated = false;  // q_entries also counts the states met only in evaluation.

  TrajectoryMode trajectories = TrajectoryMode::kOff;
  std::vector<Trajectory> given;  // Active from the start.
  int window = 20;                // Successful episodes that discovery looks back on.
  int frequent = 20;              // How many of them must subsume a trajectory.
  int max_changes = 1;            // A property that changes more often, per object, is dropped.
  int stable_after = 30;          // Successes until an option may be chosen.
  int option_steps = 50;          // Moves until a running option stops.

  Names command;          // Starts an external agent.
  std::string directory;  // Where that command runs.
  std::string custom;     // The free-form table `settings`, as TOML.

  [[nodiscard]] bool shares() const { return trajectories == TrajectoryMode::kShare; }
  [[nodiscard]] bool discovers() const { return trajectories == TrajectoryMode::kOwn || shares(); }
};

// Reads every key but `learner`, which decides the defaults. `classes` are the valid class names.
AgentSettings ReadAgentSettings(Settings& settings, AgentSettings defaults, const Names& classes);

// Reads the text that a SeatBrief carries.
AgentSettings ParseAgentSettings(const std::string& text);

std::string Literal(const std::vector<Trajectory>& trajectories);

}  // namespace dooq
