#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/dispatch.h"
#include "core/version.h"

namespace dooq {
namespace {

constexpr std::string_view kManPage = R"(.TH DOOQ 1 "" "dooq {}"
.nh
.ad l
.SH NAME
dooq \- distributed multi-agent reinforcement learning with DOO-Q
.SH SYNOPSIS
.B dooq
.I COMMAND
.RI [ OPTIONS ]
.SH DESCRIPTION
.B dooq
runs the experiment that a TOML file describes, and writes CSV files and a report to a new folder.
Results go to standard output, logs and progress to standard error.
.SH OPTIONS
Every command takes these, and
.BR \-\-help .
{}.SH COMMANDS
{}.SH EXIT STATUS
0 if done, 1 if failed, 2 on bad input, and 130 if interrupted and resumable.
.SH FILES
Under the installation's prefix,
.I share/dooq
has the shipped experiments and the protocol's .proto files, and
.I share/doc/dooq
has the full manual.
)";

// Text as a line of roff that shows, and can be copied, as it was typed.
std::string Roff(std::string text) {
  for (const auto& [plain, escaped] :
       {std::pair{"\\", "\\e"}, {"-", "\\-"}, {"'", "\\(aq"}, {"`", "\\(ga"}, {"\"", "\\(dq"}}) {
    text = Join(Split(text, plain), escaped);
  }
  return "\\&" + text + "\n";
}

std::string RoffParameters(const Parameters& parameters) {
  std::string text;
  for (const Parameter& parameter : parameters) {
    text += ".TP\n.B " + Roff(parameter.name + " " + parameter.value) + Roff(parameter.help + ".");
  }
  return text;
}

void PrintManual(const Arguments& /*arguments*/) {
  std::string commands;
  for (const Command& command : Commands()) {
    commands += ".SS " + Roff(Synopsis(command)) + Roff(command.summary + ".");
    commands += RoffParameters(command.parameters) + ".PP\n.EX\n";
    for (const std::string& example : command.examples) commands += Roff("$ " + example);
    commands += ".EE\n";
  }
  fmt::print(kManPage, kVersion, RoffParameters(CommonParameters()), commands);
}

}  // namespace

Command ManualCommand() {
  return {"manual", "Print the man page", {}, {"dooq manual | man -l -"}, PrintManual};
}

}  // namespace dooq
