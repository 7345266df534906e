#include "cli/conduct.h"
#include "cli/experiment_arguments.h"
#include "core/error.h"

namespace dooq {
namespace {

void ExecuteCoordinator(const Arguments& arguments) {
  const std::filesystem::path path = arguments.Text("FILE");
  if (!std::filesystem::exists(path / "run.json")) return StartRun(arguments, false);
  for (const Parameter& parameter : ExperimentParameters() + NewRunParameters()) {
    if (parameter.name != "FILE" && arguments.Has(parameter.name)) {
      throw InputError(parameter.name + " cannot change a run that has begun");
    }
  }
  ResumeRun(path, arguments, false);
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
