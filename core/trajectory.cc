#include "core/trajectory.h"

#include <fmt/core.h>

#include <charconv>
#include <map>

#include "core/error.h"
#include "core/limits.h"
#include "core/text.h"

namespace dooq {
namespace {

[[noreturn]] void Refuse(std::string_view text, std::string_view cause) {
  throw InputError(
      fmt::format("bad trajectory '{}': {}; write it like {{key.held=no}} -> {{key.held=yes}}",
                  text.substr(0, 200), cause));
}

int ParseValue(std::string_view text, const std::string& word) {
  if (word == "no" || word == "false") return 0;
  if (word == "yes" || word == "true") return 1;
  int value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc() || end != word.data() + word.size() || value < 0) {
    Refuse(text, fmt::format("'{}' is not no, yes or a count", word));
  }
  return value;
}

std::vector<std::pair<std::string, int>> ParseState(std::string_view text, std::string_view state) {
  state = Trim(state);
  if (state.starts_with('{') && state.ends_with('}')) state = state.substr(1, state.size() - 2);
  std::vector<std::pair<std::string, int>> pairs;
  for (const std::string& pair : Split(Lower(state), ",")) {
    const std::size_t sign = pair.find_first_of("=:");
    const std::string name(Trim(std::string_view(pair).substr(0, sign)));
    if (sign == std::string::npos || name.empty() || name != PropertyName(name)) {
      Refuse(text, fmt::format("'{}' is not a property with a value", Trim(pair)));
    }
    pairs.emplace_back(name, ParseValue(text, std::string(Trim(pair.substr(sign + 1)))));
  }
  return pairs;
}

}  // namespace

std::string PropertyName(std::string_view text) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz0123456789_-.[]";
  std::string name = Lower(text);
  std::ranges::replace_if(
      name, [&](char c) { return kLetters.find(c) == kLetters.npos; }, '_');
  return name;
}

std::string FormatTrajectory(const Trajectory& trajectory) {
  std::map<std::string_view, int> highest;
  for (const Change& change : trajectory) {
    highest[change.property] = std::max({highest[change.property], change.from, change.to});
  }
  const auto pair = [&](const std::string& property, int value) {
    if (highest[property] > 1) return fmt::format("{}={}", property, value);
    return property + (value == 0 ? "=no" : "=yes");
  };
  Names initial;
  std::string changes;
  for (auto change = trajectory.begin(); change != trajectory.end(); ++change) {
    if (std::ranges::find(trajectory, change->property, &Change::property) == change) {
      initial.push_back(pair(change->property, change->from));
    }
    changes += fmt::format(" -> {{{}}}", pair(change->property, change->to));
  }
  return fmt::format("{{{}}}{}", Join(initial), changes);
}

Trajectory ParseTrajectory(std::string_view text) {
  if (text.size() > limits::kTrajectoryBytes) {
    Refuse(text, fmt::format("it is longer than {} bytes", limits::kTrajectoryBytes));
  }
  const Names states = Split(Join(Split(text, "→"), "->"), "->");
  if (states.size() < 2) Refuse(text, "it has no change");
  std::map<std::string, int> values;
  for (const auto& [name, value] : ParseState(text, states[0])) {
    if (!values.emplace(name, value).second) Refuse(text, name + " has two initial values");
  }
  Trajectory trajectory;
  for (std::size_t i = 1; i < states.size(); ++i) {
    for (const auto& [name, value] : ParseState(text, states[i])) {
      const auto before = values.find(name);
      if (before == values.end()) Refuse(text, name + " has no initial value");
      if (before->second == value) Refuse(text, name + " does not change");
      trajectory.push_back({name, std::exchange(before->second, value), value});
    }
  }
  return trajectory;
}

}  // namespace dooq
