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
Command CoordinatorCommand();
Command EnvServerCommand();
Command AgentCommand();
Command StatusCommand();
Command KeygenCommand();
Command CheckAgentCommand();
Command ServeWorldCommand();
Command SubmitCommand();
Command MergeCommand();
Command ManualCommand();
Command CompletionCommand();

std::vector<Command> Commands() {
  return {RunCommand(),        ResumeCommand(), DescribeCommand(),    GenerateMazeCommand(),
          InitCommand(),       ListCommand(),   ReportCommand(),      EvalCommand(),
          ReplayCommand(),     ExportCommand(), CoordinatorCommand(), EnvServerCommand(),
          AgentCommand(),      StatusCommand(), KeygenCommand(),      CheckAgentCommand(),
          ServeWorldCommand(), SubmitCommand(), MergeCommand(),       ManualCommand(),
          CompletionCommand()};
}

}  // namespace dooq
