#include <fmt/core.h>

#include <limits>

#include "cli/command.h"
#include "core/error.h"
#include "core/limits.h"
#include "env_server/domains/maze/generator.h"
#include "env_server/domains/maze/map.h"

namespace dooq {
namespace {

void ReadSize(const std::string& size, maze::Recipe& recipe) {
  const Names sides = Split(Join(Split(Lower(size), "×"), "x"), "x");
  if (sides.size() > 2) throw InputError(fmt::format("--size {}: write 12, or 16x12", size));
  const auto read = [](const std::string& side) {
    const Arguments one({{"--size", {std::string(Trim(side))}}});
    return static_cast<int>(one.Integer("--size", 0, 1, limits::kGridSide));
  };
  recipe.width = read(sides.front());
  recipe.height = read(sides.back());
}

void ExecuteGenerateMaze(const Arguments& arguments) {
  maze::Recipe recipe;
  const auto count = [&](const std::string& name, int& value, int min, int max) {
    value = static_cast<int>(arguments.Integer(name, value, min, max));
  };
  recipe.seed = arguments.Integer("--seed", 1, 0, std::numeric_limits<std::int64_t>::max());
  if (arguments.Has("--size")) ReadSize(arguments.Text("--size"), recipe);
  count("--obstacles", recipe.obstacles, 0, maze::kMaxObjects);
  count("--shortcuts", recipe.shortcuts, 0, maze::kMaxObjects);
  count("--irrelevant", recipe.irrelevant, 0, maze::kMaxObjects);
  count("--starts", recipe.starts, 1, limits::kSeatsPerWorld);
  recipe.petrol = arguments.Has("--petrol");
  fmt::print("{}", maze::GenerateMap(recipe));
}

}  // namespace

Command GenerateMazeCommand() {
  return {"generate-maze",
          "Print the map of a random maze that can be solved",
          {{"--seed", "N", "The same seed gives the same map (default: 1)"},
           {"--size", "SIZE", "The side, or WIDTHxHEIGHT (default: 12)"},
           {"--obstacles", "N", "Obstacles between the start and the exit (default: 3)"},
           {"--irrelevant", "N", "Items that open nothing (default: 3)"},
           {"--shortcuts", "N", "Further obstacles, in walls between rooms (default: 0)"},
           {"--petrol", "", "Add petrol, which makes a fire deadly"},
           {"--starts", "N", "Starts; several make a team maze (default: 1)"}},
          {"dooq generate-maze --seed 7 --size 20x12 --obstacles 4 --irrelevant 8 > maze.txt"},
          ExecuteGenerateMaze};
}

}  // namespace dooq
