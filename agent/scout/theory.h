#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "agent/scout/chart.h"
#include "agent/scout/hints.h"

namespace dooq::scout {

// How much the scout presumes. Each stance allows all the ways that the one before it allows.
enum class Stance {
  kTrusting,  // As kSimple, and the hints are right wherever nothing has refuted them.
  kSimple,    // Failures that one cause would explain have one cause.
  kStrict,    // Only what failures prove.
};

// The conditions of all gates in one stance. They admit whatever has not been ruled out, so a plan
// that they allow either works or teaches something.
struct Theory {
  // With `unopened`, gates that have only killed have conditions too, with tools from there.
  Theory(const Chart& chart, const Hints& hints, Stance stance, std::optional<Flags> unopened);

  [[nodiscard]] bool Admits(int gate, Flags held) const {
    return gate >= std::ssize(clauses) ||
           std::ranges::all_of(clauses[gate], [&](Clause clause) { return clause.Admits(held); });
  }

  std::vector<std::vector<Clause>> clauses;  // By gate.
  std::vector<Flags> tools;                  // Every distinct any_of.
  Flags poisons = 0;                         // All of not_all_of.
  std::vector<int> hazards;                  // Spots where a poison may kill.
};

}  // namespace dooq::scout
