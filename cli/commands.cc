#include "cli/commands.h"

namespace dooq {

Command RunCommand();
Command ResumeCommand();
Command DescribeCommand();
Command GenerateMazeCommand();
Command InitCommand();
Command ListCommand();
Command ReportCommand();
Command EvalCommand();
Command ReplayCommand();
Command ExportCommand();

std::vector<Command> Commands() {
  return {
      RunCommand(),  ResumeCommand(), DescribeCommand(), GenerateMazeCommand(), InitCommand(),
      ListCommand(), ReportCommand(), EvalCommand(),     ReplayCommand(),       ExportCommand(),
  };
}

}  // namespace dooq
