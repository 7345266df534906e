// The one file that includes CLI11, which is slow to compile.

#include "cli/dispatch.h"

#include <CLI/CLI.hpp>
#include <optional>

#include "cli/commands.h"
#include "core/error.h"
#include "core/log.h"
#include "core/version.h"

namespace dooq {
namespace {

// Carries the level to the processes that a run starts.
constexpr const char* kLevelVariable = "DOOQ_LOG_LEVEL";

constexpr std::string_view kOverview =
    R"(Distributed multi-agent reinforcement learning with DOO-Q.

Usage: dooq COMMAND [OPTIONS]

Commands:
{}
Options:
{}
Examples:
  dooq list                     See the shipped experiments
  dooq run maze-transfer        Run one of them
  dooq init mine                Write mine.toml, to edit and run
  dooq run --help               See the options of a command
)";

std::string FormatParameters(const Parameters& parameters) {
  std::vector<Names> rows;
  for (const Parameter& parameter : parameters) {
    rows.push_back({"", std::string(Trim(parameter.name + " " + parameter.value)), parameter.help});
  }
  return FormatColumns(rows);
}

std::string Overview(const std::vector<Command>& commands) {
  Parameters listed;
  for (const Command& command : commands) listed.push_back({command.name, "", command.summary});
  const Parameters own = {{"--version", "", "Print the version"},
                          {"--help", "", "Print this help"}};
  return fmt::format(kOverview, FormatParameters(listed),
                     FormatParameters(CommonParameters() + own));
}

std::string Help(const Command& command) {
  return fmt::format("{}.\n\nUsage: {}\n\n{}\nExamples:\n  {}\n", command.summary,
                     Synopsis(command), FormatParameters(command.parameters + CommonParameters()),
                     Join(command.examples, "\n  "));
}

void Declare(CLI::App& app, const Parameter& parameter) {
  const bool positional = !parameter.name.starts_with('-');
  if (!positional && parameter.value.empty()) {
    app.add_flag(parameter.name);
    return;
  }
  const bool required = positional && !parameter.name.starts_with('[');
  CLI::Option* option = app.add_option(parameter.name)->required(required)->take_all();
  if (parameter.repeats && positional) option->expected(1, -1)->allow_extra_args();
}

std::string Explain(const CLI::App& app, const CLI::ParseError& error, const Names& names) {
  for (const std::string& word : app.remaining()) {
    if (word == "--") continue;
    if (!word.starts_with('-')) return fmt::format("unexpected argument '{}'", word);
    const std::string nearest = Nearest(Split(word, "=")[0], names);
    return fmt::format("unknown option '{}'{}", word,
                       nearest.empty() ? "" : fmt::format("; did you mean '{}'?", nearest));
  }
  return error.what();
}

// Nothing if the words ask for help.
std::optional<Arguments> Parse(const Command& command, Names words) {
  CLI::App app;
  Names names;
  for (const Parameter& parameter : command.parameters + CommonParameters()) {
    Declare(app, parameter);
    names.push_back(parameter.name);
  }
  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}\nUsage: {}\nSee: dooq {} --help", Explain(app, error, names),
                                 Synopsis(command), command.name));
  }
  std::map<std::string, Names> values;
  for (const std::string& name : names) values[name] = app.get_option(name)->results();
  return Arguments(std::move(values));
}

void SetLogLevel(const Arguments& arguments) {
  const Names levels = {"debug", "info", "warning", "error"};
  const char* inherited = std::getenv(kLevelVariable);
  std::string level = inherited != nullptr && *inherited != '\0' ? inherited : "info";
  if (arguments.Has("--quiet")) level = "error";
  level = Lower(arguments.Text("--log-level", level));
  level = Arguments({{"--log-level", {level == "warn" ? "warning" : level}}})
              .Choice("--log-level", levels, "");
  log::SetLevel(static_cast<log::Level>(std::ranges::find(levels, level) - levels.begin()));
  setenv(kLevelVariable, level.c_str(), 1);
}

// Takes the command's name out of `words`. Common options may come before it.
std::string TakeName(Names& words) {
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (word->starts_with('-') || (word != words.begin() && word[-1] == "--log-level")) continue;
    std::string name = *word;
    words.erase(word);
    return name;
  }
  return "";
}

const Command& Find(const std::vector<Command>& commands, const std::string& name) {
  Names names;
  for (const Command& command : commands) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  throw InputError(fmt::format(
      "unknown command '{}'; {}", name,
      name.ends_with(".toml") ? "did you mean: dooq run " + name : Suggest(name, names)));
}

}  // namespace

std::string Synopsis(const Command& command) {
  std::string synopsis = "dooq " + command.name + " [OPTIONS]";
  for (const Parameter& parameter : command.parameters) {
    if (parameter.name.starts_with('-')) continue;
    synopsis += " " + parameter.name + (parameter.repeats ? "..." : "");
  }
  return synopsis;
}

Parameters CommonParameters() {
  return {{"--quiet", "", "Show no progress and no message but errors"},
          {"--log-level", "LEVEL", "debug, info (the default), warning or error"}};
}

void Dispatch(int argc, char** argv) {
  const std::vector<Command> commands = Commands();
  Names words(argv + 1, argv + argc);
  const auto has = [&](const char* word) { return std::ranges::count(words, word) > 0; };
  std::string name = TakeName(words);
  if (name == "help") {
    name = TakeName(words);
    words = {"--help"};
  }
  if (name.empty() && has("--version")) {
    fmt::print("dooq {}\n", kVersion);
  } else if (name.empty() && (has("--help") || has("-h"))) {
    fmt::print("{}", Overview(commands));
  } else if (name.empty()) {
    fmt::print(stderr, "{}\n", Overview(commands));
    throw InputError("name a command");
  } else if (const Command& command = Find(commands, name);
             const std::optional<Arguments> arguments = Parse(command, words)) {
    SetLogLevel(*arguments);
    command.run(*arguments);
  } else {
    fmt::print("{}", Help(command));
  }
  if (std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write standard output");
  }
}

}  // namespace dooq
