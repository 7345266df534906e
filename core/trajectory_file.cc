#include "core/trajectory_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/error.h"
#include "core/limits.h"

// A spreadsheet may have changed the separator, the quotes and the order of the columns, and added
// titles or notes. None of that moves the braces of a trajectory, so rows are read by those.
namespace dooq {
namespace {

// The cells that are not empty, in lower case.
Names FilledCells(std::string line) {
  std::ranges::replace_if(
      line, [](char letter) { return letter == ';' || letter == '\t' || letter == '|'; }, ',');
  std::erase(line, '"');
  Names cells;
  for (const std::string& cell : Split(line, ",")) {
    if (!Trim(cell).empty()) cells.push_back(Lower(Trim(cell)));
  }
  return cells;
}

// From the brace before the first arrow to the brace after the last, or "" without an arrow.
std::string_view FindTrajectory(std::string_view line) {
  const std::size_t first = line.rfind('{', line.find("->"));
  const std::size_t last = line.find('}', line.rfind("->"));
  if (first == std::string_view::npos || last == std::string_view::npos) return {};
  return line.substr(first, last + 1 - first);
}

}  // namespace

std::vector<Trajectory> ReadTrajectoryFile(const File& file) {
  std::vector<Trajectory> trajectories;
  std::set<std::string> seen;
  std::size_t columns = 0;
  int number = 0;
  for (const std::string_view row : SplitLines(file.bytes)) {
    const std::string line = Join(Split(row, "→"), "->");
    const auto refuse = [&, at = ++number](std::string_view cause) {
      throw InputError(fmt::format("{}:{}: {}", file.name, at, cause));
    };
    const Names cells = FilledCells(line);
    const bool header = std::ranges::count(cells, "trajectory") > 0;
    if (header) columns = cells.size();
    const bool note = cells.size() < columns && line.find_first_of("{}>") == std::string::npos;
    if (columns == 0 || header || note) continue;
    const std::string_view text = FindTrajectory(line);
    if (text.empty()) refuse("write a trajectory like {key.held=no} -> {key.held=yes}");
    try {
      Trajectory trajectory = ParseTrajectory(text);
      if (seen.insert(FormatTrajectory(trajectory)).second) trajectories.push_back(trajectory);
    } catch (const InputError& error) {
      refuse(error.what());
    }
    if (std::ssize(trajectories) > limits::kBroadcasts) {
      refuse(fmt::format("more than {} different trajectories", limits::kBroadcasts));
    }
  }
  if (columns == 0) {
    throw InputError(file.name +
                     " has no column 'trajectory'; name a run's trajectories.csv, saved as UTF-8");
  }
  return trajectories;
}

}  // namespace dooq
