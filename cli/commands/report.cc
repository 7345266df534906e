#include "cli/command.h"
#include "cli/conclude.h"

namespace dooq {

Command ReportCommand() {
  return {"report",
          "Write a run's report again, and print its summary",
          {{"DIR", "", "The run's folder; the run may be unfinished"}},
          {"dooq report runs/goldmine"},
          [](const Arguments& arguments) { Conclude(arguments.Text("DIR")); }};
}

}  // namespace dooq
