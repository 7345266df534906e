#include "cli/conduct.h"

namespace dooq {

Command ResumeCommand() {
  return {"resume",
          "Go on with a run that stopped, in either mode",
          Parameters{{"DIR", "", "The run's folder"}} + ModeParameters() + MeansParameters(),
          {"dooq resume runs/goldmine"},
          [](const Arguments& arguments) { ResumeRun(arguments.Text("DIR"), arguments, true); }};
}

}  // namespace dooq
