#include <fmt/core.h>

#include "cli/command.h"
#include "core/error.h"
#include "core/files.h"
#include "core/limits.h"
#include "core/settings.h"

namespace dooq {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kExperiment =
    R"(# An experiment for dooq. Every key but a world's domain and map may be left out.
# `dooq describe` checks this file, `dooq run` runs it, and `dooq list` names domains and learners.
name = {name}
seed = 1              # The same seed gives the same results.
trials = 20           # Independent repetitions of each variant.
episodes = 400        # Training episodes in each trial.
evaluate_every = 5    # Episodes between greedy evaluations; 0 for none.

# For every agent. A world or a variant may override any of it.
[agent]
learner = "dooq"
gamma = 0.95          # The discount.
epsilon = 1.0         # The chance of a random action,
epsilon_decay = 0.99  # which is multiplied by this after each episode.

# Each world has its own agents. Repeat the table to add one.
[[world]]
name = "maze"
domain = "maze"
# '#' is a wall, S the start and E the exit. The river R needs the boat r, the door D the key k,
# and the digits are items of no use.
map = {map}
max_steps = 1000      # An episode is cut off here.

# The settings to compare. Each variant runs every trial.
[[variant]]
name = "plain"

[[variant]]
name = "options"
agent.trajectories = "own"  # Find out what successful episodes share, and learn options for it.

# A sweep makes one variant for each value:
# [[variant]]
# sweep.agent.epsilon_decay = [0.95, 0.98]
)";

constexpr std::string_view kMap = R"(.1..#..k.#...
....#....#...
S...R....D..E
....#....#...
.r..#.2..#...
)";

void ExecuteInit(const Arguments& arguments) {
  fs::path file = arguments.Text("NAME");
  if (file.extension() != ".toml") file += ".toml";
  const std::string name = file.stem();
  if (name.starts_with('.') || Trim(name).empty() || name.size() > limits::kNameBytes) {
    throw InputError(fmt::format("init {}: give a name of 1 to {} bytes, such as my-maze",
                                 arguments.Text("NAME"), limits::kNameBytes));
  }
  const fs::path map = file.parent_path() / (name + "-map.txt");
  for (const fs::path& path : {file, map}) {
    if (fs::exists(path)) throw InputError(path.string() + " exists already; choose another name");
  }
  fs::create_directories(fs::absolute(file).parent_path());
  WriteWholeFile(map, kMap);
  WriteWholeFile(file, fmt::format(kExperiment, fmt::arg("name", Literal(name)),
                                   fmt::arg("map", Literal(map.filename().string()))));
  fmt::print("Wrote {} and its map, {}. Edit them, then start the experiment with dooq run.\n",
             file.string(), map.string());
}

}  // namespace

Command InitCommand() {
  return {"init",
          "Write a commented experiment to edit",
          {{"NAME", "", "The experiment's name; it is written to NAME.toml"}},
          {"dooq init my-maze"},
          ExecuteInit};
}

}  // namespace dooq
