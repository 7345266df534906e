#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "core/archive.h"

namespace dooq {

// A named property goes from one value to another. No is 0 and yes is 1.
struct Change {
  std::string property;
  int from = 0;
  int to = 1;

  bool operator==(const Change&) const = default;
  void Persist(Archive& archive) { archive(property, from, to); }
};

// An abstract trajectory. The paper writes it as abstract states, the first with the initial values
// and each later one with a change. Here each change carries its initial value, so that deleting a
// change deletes that too.
using Trajectory = std::vector<Change>;

// "{boat.held=no, river.cleared=no} -> {boat.held=yes} -> {river.cleared=yes}".
std::string FormatTrajectory(const Trajectory& trajectory);

// Reads that form. Braces are optional, ':' may stand for '=' and '→' for "->". Throws InputError.
Trajectory ParseTrajectory(std::string_view text);

// A property's name as trajectories spell it: in lower case, with '_' for any other character.
std::string PropertyName(std::string_view text);

// Whether deleting changes from `whole` gives `part`.
template <typename Whole, typename Part>
bool Subsumes(const Whole& whole, const Part& part) {
  auto next = whole.begin();
  for (const auto& change : part) {
    next = std::find(next, whole.end(), change);
    if (next == whole.end()) return false;
    ++next;
  }
  return true;
}

// One entry of a trial's trajectory log.
struct Broadcast {
  std::int64_t cycle = 0;
  int world = 0;
  int seat = 0;
  Trajectory trajectory;

  void Persist(Archive& archive) { archive(cycle, world, seat, trajectory); }
};

}  // namespace dooq
