#include <fmt/core.h>

#include <algorithm>

#include "cli/commands.h"
#include "cli/dispatch.h"
#include "cli/shipped.h"

namespace dooq {
namespace {

// What a shell offers for a parameter's value.
struct Offer {
  Names words;
  bool files = false;
  bool folders = false;
};

// The words of a help text that only lists them, as in "a, b (the default) or c".
Names ListedWords(const std::string& help) {
  const Names words =
      Split(Join(Split(Join(Split(help, " (the default)"), ""), " or "), ", "), ", ");
  const auto single = [](const std::string& word) { return word.find(' ') == std::string::npos; };
  return std::ranges::all_of(words, single) ? words : Names();
}

bool IsOption(const Parameter& parameter) { return parameter.name.starts_with('-'); }

Offer OfferFor(const Parameter& parameter) {
  const std::string& value = IsOption(parameter) ? parameter.value : parameter.name;
  if (value == "DIR") return {.folders = true};
  if (value == "FILE") return {IsOption(parameter) ? Names() : ShippedNames(), true};
  return {ListedWords(parameter.help), value == "COMMAND"};
}

Parameters OptionsOf(const Command& command) {
  Parameters options = command.parameters + CommonParameters();
  std::erase_if(options, [](const Parameter& parameter) { return !IsOption(parameter); });
  options.push_back({"--help", "", "Show the options and examples"});
  return options;
}

Offer OfferForArguments(const Command& command) {
  const auto first = std::ranges::find_if_not(command.parameters, IsOption);
  return first == command.parameters.end() ? Offer() : OfferFor(*first);
}

constexpr std::string_view kBash = R"(_dooq() {{
  local word=$2 previous=$3 words='' paths=''
  if [[ $previous == = ]]; then previous=${{COMP_WORDS[COMP_CWORD - 2]}}; fi
  if ((COMP_CWORD == 1)); then
    words='{} --help --version'
  else
    case "${{COMP_WORDS[1]}} $previous ${{word:0:1}}" in
{}    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" ${{paths:+"$paths"}} -- "$word")
}}
complete -o filenames -F _dooq dooq
)";

std::string Bash(const std::vector<Command>& commands) {
  Names names;
  std::string cases;
  const auto add = [&](const std::string& pattern, const Offer& offer) {
    const char* paths = offer.files ? "-f" : offer.folders ? "-d" : "";
    cases += fmt::format("      {}) words={} paths={} ;;\n", pattern,
                         ShellQuote(Join(offer.words, " ")), paths);
  };
  for (const Command& command : commands) {
    names.push_back(command.name);
    Offer options;
    for (const Parameter& option : OptionsOf(command)) {
      options.words.push_back(option.name);
      if (option.value.empty()) continue;
      add(fmt::format("'{} {} '*", command.name, option.name), OfferFor(option));
    }
    add(fmt::format("'{} '*' -'", command.name), options);
    add(fmt::format("'{} '*", command.name), OfferForArguments(command));
  }
  return fmt::format(kBash, Join(names, " "), cases);
}

constexpr std::string_view kZsh = R"(#compdef dooq
if ((CURRENT == 2)); then
  local -a names=({}
  )
  _describe command names
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)";

std::string ZshAction(const Offer& offer) {
  const std::string words = "compadd -- " + Join(offer.words, " ");
  if (offer.files) return "{_files; " + words + "}";
  return offer.folders ? "_files -/" : "(" + Join(offer.words, " ") + ")";
}

std::string Zsh(const std::vector<Command>& commands) {
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    names += "\n    " + ShellQuote(command.name + ":" + command.summary);
    cases += fmt::format("  {}) _arguments -S", command.name);
    for (const Parameter& option : OptionsOf(command)) {
      const std::string help = Join(Split(option.help, "]"), "\\]");
      std::string spec = fmt::format("{}{}[{}]", option.repeats ? "*" : "", option.name, help);
      if (!option.value.empty()) {
        spec += ":" + Join(Split(option.value, ":"), "\\:") + ":" + ZshAction(OfferFor(option));
      }
      cases += " \\\n    " + ShellQuote(spec);
    }
    cases += " \\\n    " + ShellQuote("*: :" + ZshAction(OfferForArguments(command))) + " ;;\n";
  }
  return fmt::format(kZsh, names, cases);
}

std::string FishOffer(const Offer& offer) {
  const std::string words =
      offer.folders ? "(__fish_complete_directories)" : Join(offer.words, " ");
  return fmt::format(" {} -a {}", offer.files ? "-F" : "-f", ShellQuote(words));
}

std::string Fish(const std::vector<Command>& commands) {
  std::string text = "complete -c dooq -f\n";
  for (const Command& command : commands) {
    text += fmt::format("complete -c dooq -n __fish_use_subcommand -a {} -d {}\n", command.name,
                        ShellQuote(command.summary));
    const std::string within =
        "complete -c dooq -n '__fish_seen_subcommand_from " + command.name + "'";
    text += within + FishOffer(OfferForArguments(command)) + "\n";
    for (const Parameter& option : OptionsOf(command)) {
      text +=
          fmt::format("{} -l {} -d {}{}\n", within, option.name.substr(2), ShellQuote(option.help),
                      option.value.empty() ? "" : " -r" + FishOffer(OfferFor(option)));
    }
  }
  return text;
}

constexpr const char* kShells = "bash, zsh or fish";

void PrintCompletion(const Arguments& arguments) {
  const std::string shell = arguments.Choice("SHELL", ListedWords(kShells), "");
  fmt::print("{}", (shell == "bash" ? Bash : shell == "zsh" ? Zsh : Fish)(Commands()));
}

}  // namespace

Command CompletionCommand() {
  return {"completion",
          "Print the script that completes dooq's commands in a shell",
          {{"SHELL", "", kShells}},
          {"source <(dooq completion bash)"},
          PrintCompletion};
}

}  // namespace dooq
