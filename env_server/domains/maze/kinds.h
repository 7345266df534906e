#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/settings.h"

namespace dooq::maze {

// A set of kinds, by their index in a list.
using KindSet = std::uint64_t;
constexpr KindSet Only(int kind) { return KindSet{1} << kind; }

// A kind of item or obstacle: one class of the object model, with one Boolean attribute.
struct Kind {
  std::string name;
  char symbol = 0;  // 0 if a declared kind has taken it.
  bool obstacle = false;
  KindSet needs = 0;        // An obstacle lets a team pass that holds all these items.
  bool kills = false;       // Entering it without them is death, not a bump.
  KindSet deadly_with = 0;  // Passing it with any of these items is death.

  [[nodiscard]] std::string attribute() const { return obstacle ? "cleared" : "held"; }
};

// The items and obstacles of the abstract-trajectories paper.
std::vector<Kind> BuiltInKinds();

// Those, changed and joined by the tables `item` and `obstacle` of a [[world]].
std::vector<Kind> ReadKinds(Settings& world);

}  // namespace dooq::maze
