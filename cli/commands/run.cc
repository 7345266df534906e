#include "cli/conduct.h"
#include "cli/experiment_arguments.h"

namespace dooq {

Command RunCommand() {
  return {"run",
          "Run an experiment",
          ExperimentParameters() + NewRunParameters() + ModeParameters() + MeansParameters(),
          {"dooq run maze-transfer --mode processes",
           "dooq run experiments/goldmine.toml --variant dooq --trials 5 --set agent.gamma=0.8"},
          [](const Arguments& arguments) { StartRun(arguments, true); }};
}

}  // namespace dooq
