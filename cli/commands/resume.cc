#include "cli/command.h"
#include "cli/conduct.h"
#include "cli/program.h"

namespace dooq {
namespace {

void Execute(const Arguments& arguments) {
  const std::filesystem::path folder = arguments.Text("DIR");
  Experiment experiment = ReadRunExperiment(folder, TheCatalog());
  const Means means = ReadMeans(arguments, experiment, ReadRunInfo(folder).shard);
  Conduct(folder, std::move(experiment), means);
}

}  // namespace

Command ResumeCommand() {
  return {"resume",
          "Go on with a run that stopped, in either mode",
          Parameters{{"DIR", "", "The run's folder"}} + MeansParameters(),
          {"dooq resume runs/goldmine"},
          Execute};
}

}  // namespace dooq
