#include "cli/commands.h"

namespace dooq {

Command RunCommand();
Command ResumeCommand();
Command DescribeCommand();

std::vector<Command> Commands() {
  return {
      RunCommand(),
      ResumeCommand(),
      DescribeCommand(),
  };
}

}  // namespace dooq
