// The one file that includes CLI11, which is slow to compile.

#include "cli/dispatch.h"

#include <CLI/CLI.hpp>

#include "cli/commands.h"
#include "core/version.h"

namespace dooq {
namespace {

void Declare(CLI::App& app, const Command& command) {
  CLI::App* sub = app.add_subcommand(command.name, command.summary);
  if (!command.examples.empty()) sub->footer("Examples:\n  " + Join(command.examples, "\n  "));
  for (const Parameter& parameter : command.parameters) {
    const bool positional = !parameter.name.starts_with('-');
    if (!positional && parameter.value.empty()) {
      sub->add_flag(parameter.name)->description(parameter.help);
      continue;
    }
    CLI::Option* option = sub->add_option(parameter.name)->description(parameter.help);
    option->type_name(parameter.value)->required(positional);
    if (parameter.repeats) option->take_all();
    if (parameter.repeats && positional) option->expected(1, -1)->allow_extra_args();
  }
}

Arguments Collect(const CLI::App& sub, const Command& command) {
  std::map<std::string, Names> values;
  for (const Parameter& parameter : command.parameters) {
    values[parameter.name] = sub.get_option(parameter.name)->results();
  }
  return Arguments(std::move(values));
}

}  // namespace

int Dispatch(int argc, char** argv) {
  CLI::App app("Distributed multi-agent reinforcement learning with DOO-Q.", "dooq");
  app.set_version_flag("--version", "dooq " + std::string(kVersion));
  app.require_subcommand(1);
  const std::vector<Command> commands = Commands();
  for (const Command& command : commands) Declare(app, command);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  const CLI::App& sub = *app.get_subcommands().front();
  const Command& command = *std::ranges::find(commands, sub.get_name(), &Command::name);
  command.run(Collect(sub, command));
  return 0;
}

}  // namespace dooq
