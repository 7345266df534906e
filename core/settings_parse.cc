// TOML as people save and type it.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/error.h"
#include "core/settings_view.h"

namespace dooq {
namespace {

// toml++ limits the nesting of values, but follows dotted keys by recursion to any depth.
constexpr std::ptrdiff_t kMaxDotsInLine = 1000;

// What word processors and web pages put in place of plain characters.
constexpr std::array<std::pair<std::string_view, std::string_view>, 8> kLookalikes = {{
    {"\u00a0", " "},
    {"\u202f", " "},
    {"\u3000", " "},
    {"\u200b", ""},
    {"“", "\""},
    {"”", "\""},
    {"‘", "'"},
    {"’", "'"},
}};

std::string Plain(std::string text) {
  for (const auto& [fancy, plain] : kLookalikes) text = Join(Split(text, fancy), plain);
  return text;
}

// Keeps the numbers of the lines, whatever stands in proper quotes, and texts of several lines.
Names Tidy(std::string_view text) {
  Names lines = Split(Join(Split(Join(Split(text, "\r\n"), "\n"), "\r"), "\n"), "\n");
  bool in_text = false;
  for (std::string& line : lines) {
    const std::size_t marks = Split(line, R"(""")").size() + Split(line, "'''").size();
    if (std::exchange(in_text, in_text != (marks % 2 == 1)) || in_text) continue;
    if (line.starts_with("```")) line.clear();
    const std::size_t open = std::min(line.find_first_of("\"'"), line.size());
    const std::size_t close = std::max(open, line.find_last_of("\"'") + 1);
    line =
        Plain(line.substr(0, open)) + line.substr(open, close - open) + Plain(line.substr(close));
  }
  return lines;
}

// The likely cause of a syntax error in this line, or "".
std::string Hint(std::string_view line) {
  line = Trim(line.substr(0, line.find('#')));
  const std::size_t sign = line.find('=');
  if (sign == std::string_view::npos) {
    return line.find(':') == std::string_view::npos ? "" : "write key = value, with an equals sign";
  }
  const std::string value(Trim(line.substr(sign + 1)));
  if (value.empty()) return "the value is missing";
  if (value.find('\\') != std::string::npos) return "write a path with forward slashes";
  if (value.find_first_not_of("0123456789,. ") == std::string::npos && value != "." &&
      (value.starts_with('.') || value.find_first_of(", ") != std::string::npos)) {
    return "write a number as in 0.95 or 10000";
  }
  if (Lower(value) != value && (Lower(value) == "true" || Lower(value) == "false")) {
    return "write " + Lower(value);
  }
  if (std::isalpha(static_cast<unsigned char>(value[0])) != 0 && value != "true" &&
      value != "false") {
    return fmt::format("put text in quotes: {}", Literal(value.substr(0, 100)));
  }
  return "";
}

}  // namespace

toml::table ParseToml(std::string_view text, const std::string& name) {
  if (text.find('\0') != std::string_view::npos) {
    throw InputError(name + " is not UTF-8 text; save it with that encoding");
  }
  const Names lines = Tidy(text);
  for (int number = 1; const std::string& line : lines) {
    if (std::ranges::count(line, '.') > kMaxDotsInLine) {
      throw InputError(fmt::format("{}:{}: more than {} dots in one line; split it", name, number,
                                   kMaxDotsInLine));
    }
    ++number;
  }
  try {
    return toml::parse(Join(lines, "\n"), std::string_view(name));
  } catch (const toml::parse_error& error) {
    const toml::source_position& at = error.source().begin;
    const std::string hint = at.line - 1 < lines.size() ? Hint(lines[at.line - 1]) : "";
    throw InputError(fmt::format("{}:{}:{}: {}{}{}", name, at.line, at.column, error.description(),
                                 hint.empty() ? "" : "; ", hint));
  }
}

}  // namespace dooq
