#include "cli/conduct.h"
#include "cli/experiment_arguments.h"

namespace dooq {
namespace {

void ExecuteCoordinator(const Arguments& arguments) {
  if (!NamesBegunRun(arguments, NewRunParameters())) return StartRun(arguments, false);
  ResumeRun(arguments.Text("FILE"), arguments, false);
}

}  // namespace

Command CoordinatorCommand() {
  Parameters parameters = ExperimentParameters() + NewRunParameters() + MeansParameters();
  parameters[0].help += ", or the folder of a run to go on with";
  return {"coordinator",
          "Coordinate a run whose server and agents you start yourself",
          parameters,
          {"dooq coordinator maze-transfer",
           "dooq coordinator maze-transfer --listen 0.0.0.0:7447 --keys keys"},
          ExecuteCoordinator};
}

}  // namespace dooq
