#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/experiment_arguments.h"
#include "core/error.h"
#include "core/limits.h"
#include "env_server/gallery.h"
#include "env_server/world_run.h"
#include "net/channel.h"

namespace dooq {
namespace {

void ExecuteServeWorld(const Arguments& arguments) {
  if (struct stat input{}; fstat(STDIN_FILENO, &input) != 0 || !S_ISSOCK(input.st_mode)) {
    throw InputError(
        "serve-world talks through a socket on its standard input; open it with dooq.Worlds of the "
        "Python package");
  }
  const Experiment experiment = ReadExperiment(arguments);
  const std::vector<WorldPlan>& worlds = experiment.variants[0].worlds;
  Names names;
  for (const WorldPlan& world : worlds) names.push_back(world.name);
  const WorldPlan& plan =
      *std::ranges::find(worlds, arguments.Choice("--world", names, names[0]), &WorldPlan::name);
  const auto trial = static_cast<int>(arguments.Integer("--trial", 0, 0, limits::kTrials - 1));
  Gallery gallery(plan, Random(WorldSeed(experiment, trial, plan).With("setup")),
                  static_cast<int>(arguments.Integer("--lanes", 1, 1, 1 << 16)));
  Channel channel(STDIN_FILENO);
  channel.Send(gallery.Offer());
  while (const auto request = channel.Receive()) channel.Send(gallery.Answer(*request));
}

}  // namespace

Command ServeWorldCommand() {
  const Parameters own = {{"--world", "NAME", "The world to serve; by default the first"},
                          {"--trial", "N", "The trial whose world it is; by default 0"},
                          {"--lanes", "N", "Copies of the world that step together"}};
  return {"serve-world",
          "Serve a world to the Python package, which starts this command",
          ExperimentParameters() + own,
          {"dooq serve-world goldmine --lanes 2  # What dooq.Worlds(\"goldmine\", lanes=2) starts"},
          ExecuteServeWorld};
}

}  // namespace dooq
