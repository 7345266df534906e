#include "core/agent_settings.h"

#include <algorithm>

#include "core/error.h"
#include "core/limits.h"
#include "core/trajectory_file.h"

namespace dooq {
namespace {

// The trajectories are recorded under `given`, so that a repeat of the run needs no such file.
void ReadGivenFrom(Settings& settings, AgentSettings& agent) {
  const std::string path = settings.Text("given_from", "");
  settings.Forget("given_from");
  if (path.empty()) return;
  for (Trajectory& trajectory : ReadTrajectoryFile(settings.Open("given_from", path))) {
    if (std::ranges::count(agent.given, trajectory) == 0) {
      agent.given.push_back(std::move(trajectory));
    }
  }
}

void ReadTrajectorySettings(Settings& settings, AgentSettings& agent) {
  const Names modes = {"off", "own", "share", "given", "options", "wrong"};
  const std::string mode = settings.Choice("trajectories", "off", modes);
  agent.trajectories = static_cast<TrajectoryMode>(std::ranges::find(modes, mode) - modes.begin());
  for (const std::string& text : settings.Texts("given", {})) {
    try {
      agent.given.push_back(ParseTrajectory(text));
    } catch (const InputError& error) {
      settings.Refuse("given", error.what());
    }
  }
  ReadGivenFrom(settings, agent);
  agent.window = settings.Integer("window", agent.window, 1, 10'000);
  agent.frequent = settings.Integer("frequent", agent.window, 1, 10'000);
  if (agent.frequent > agent.window) settings.Refuse("frequent", "frequent cannot exceed window");
  agent.max_changes = settings.Integer("max_changes", agent.max_changes, 1, 1000);
  agent.stable_after = settings.Integer("stable_after", agent.stable_after, 0, limits::kEpisodes);
  agent.option_steps = settings.Integer("option_steps", agent.option_steps, 1, limits::kSteps);
  if (agent.trajectories == TrajectoryMode::kOff) {
    agent.given.clear();
    for (const char* unused :
         {"given", "window", "frequent", "max_changes", "stable_after", "option_steps"}) {
      settings.Forget(unused);
    }
  }
}

}  // namespace

AgentSettings ReadAgentSettings(Settings& settings, AgentSettings defaults, const Names& classes) {
  AgentSettings agent = std::move(defaults);
  agent.gamma = settings.Number("gamma", agent.gamma, 0, 1);
  agent.epsilon = settings.Number("epsilon", agent.epsilon, 0, 1);
  agent.epsilon_decay = settings.Number("epsilon_decay", agent.epsilon_decay, 0, 1);
  agent.alpha = settings.OptionalNumber("alpha", agent.alpha, 0, 1);
  agent.abstract = settings.Choices("abstract", agent.abstract, classes);
  agent.hide = settings.Choices("hide", agent.hide, classes);
  agent.count_evaluated = settings.Flag("count_evaluated", false);
  if (!agent.count_evaluated) settings.Forget("count_evaluated");
  ReadTrajectorySettings(settings, agent);
  agent.command = settings.Texts("command", {});
  agent.directory = settings.Text("directory", ".");
  agent.custom = settings.FreeTable("settings");
  return agent;
}

AgentSettings ParseAgentSettings(const std::string& text) {
  Settings settings = Settings::Parse({"the seat's settings", text});
  Names classes = settings.Texts("abstract", {});
  for (const std::string& name : settings.Texts("hide", {})) classes.push_back(name);
  AgentSettings defaults;
  defaults.learner = settings.Text("learner");
  return ReadAgentSettings(settings, defaults, classes);
}

std::string Literal(const std::vector<Trajectory>& trajectories) {
  Names texts;
  for (const Trajectory& trajectory : trajectories) texts.push_back(FormatTrajectory(trajectory));
  return Literal(texts);
}

}  // namespace dooq
