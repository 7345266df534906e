#include "core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <fstream>
#include <numeric>

#include "core/error.h"

namespace dooq {
namespace {

// Levenshtein distance.
std::size_t Distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replace = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replace, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string Lower(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string_view Trim(std::string_view text) {
  constexpr std::string_view kBlank = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kBlank);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kBlank) + 1 - first);
}

Names Split(std::string_view text, std::string_view separator) {
  Names parts;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
    parts.emplace_back(text.substr(0, end));
    text.remove_prefix(end + separator.size());
  }
  parts.emplace_back(text);
  return parts;
}

std::vector<std::string_view> SplitLines(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find_first_of("\r\n")));
    text.remove_prefix(lines.back().size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  }
  return lines;
}

std::string Join(const Names& names, std::string_view separator) {
  return fmt::to_string(fmt::join(names, separator));
}

std::string ShellQuote(std::string_view text) {
  return "'" + Join(Split(text, "'"), "'\\''") + "'";
}

int Width(std::string_view text) {
  return static_cast<int>(std::ranges::count_if(text, [](char c) { return (c & 0xc0) != 0x80; }));
}

std::string FormatNumber(double number) {
  if (!(std::abs(number) >= 99.95)) return fmt::format("{:.3g}", number);
  std::string text = fmt::format("{:.0f}", number);
  for (auto at = std::ssize(text) - 3; at > (number < 0 ? 1 : 0); at -= 3) text.insert(at, ",");
  return text;
}

std::string FormatColumns(const std::vector<Names>& rows, std::size_t numeric) {
  std::vector<int> widths;
  for (const Names& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], Width(row[i]));
  }
  std::string text;
  for (const Names& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string gap(widths[i] - Width(row[i]), ' ');
      line += (i >= numeric ? gap + row[i] : row[i] + gap) + "  ";
    }
    text += line.erase(line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

std::string Nearest(std::string_view word, const Names& names) {
  const std::string lower = Lower(word.substr(0, 100));
  std::size_t least = std::max<std::size_t>(2, lower.size() / 3) + 1;
  std::string nearest;
  for (const std::string& name : names) {
    if (const std::size_t distance = Distance(lower, Lower(name)); distance < least) {
      least = distance;
      nearest = name;
    }
  }
  return nearest;
}

std::string Suggest(std::string_view word, const Names& names) {
  const std::string nearest = Nearest(word, names);
  if (nearest.empty()) return "choose from: " + Join(names);
  return fmt::format("did you mean '{}'? Choose from: {}", nearest, Join(names));
}

std::string ReadFile(const std::filesystem::path& path, std::size_t limit) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) throw InputError(fmt::format("cannot read {}: {}", path.string(), error.message()));
  if (size > limit) {
    throw InputError(fmt::format("{} has {} bytes; the limit is {}", path.string(), size, limit));
  }
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary)
           .read(bytes.data(), static_cast<std::streamsize>(size))) {
    throw InputError(
        fmt::format("cannot read {}: {}", path.string(), std::generic_category().message(errno)));
  }
  return bytes;
}

}  // namespace dooq
