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
  std::vector<Command> commands;
  commands.push_back(RunCommand());
  commands.push_back(ResumeCommand());
  commands.push_back(DescribeCommand());
  commands.push_back(InitCommand());
  commands.push_back(GenerateMazeCommand());
  commands.push_back(ListCommand());
  commands.push_back(ReportCommand());
  commands.push_back(EvalCommand());
  commands.push_back(ReplayCommand());
  commands.push_back(ExportCommand());
  commands.push_back(CoordinatorCommand());
  commands.push_back(EnvServerCommand());
  commands.push_back(AgentCommand());
  commands.push_back(StatusCommand());
  commands.push_back(KeygenCommand());
  commands.push_back(CheckAgentCommand());
  commands.push_back(ServeWorldCommand());
  return commands;
}

}  // namespace dooq
