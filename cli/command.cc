#include "cli/command.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/error.h"

namespace dooq {
namespace {

template <typename T>
T Parse(const std::string& name, const std::string& text, T min, T max, std::string_view kind) {
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !(value >= min && value <= max)) {
    throw InputError(fmt::format("{} {}: it must be {} from {} to {}", name, text, kind, min, max));
  }
  return value;
}

}  // namespace

Parameters operator+(Parameters first, const Parameters& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Names Arguments::Texts(const std::string& name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? Names() : found->second;
}

std::string Arguments::Text(const std::string& name, const std::string& fallback) const {
  return Has(name) ? Texts(name).back() : fallback;
}

std::string Arguments::Choice(const std::string& name, const Names& choices,
                              const std::string& fallback) const {
  std::string text = Lower(Text(name, fallback));
  if (std::ranges::count(choices, text) == 0) {
    throw InputError(fmt::format("{} {}: {}", name, Text(name), Suggest(text, choices)));
  }
  return text;
}

std::int64_t Arguments::Integer(const std::string& name, std::int64_t fallback, std::int64_t min,
                                std::int64_t max) const {
  return Has(name) ? Parse(name, Text(name), min, max, "a whole number") : fallback;
}

double Arguments::Number(const std::string& name, double fallback, double min, double max) const {
  return Has(name) ? Parse(name, Text(name), min, max, "a number") : fallback;
}

}  // namespace dooq
