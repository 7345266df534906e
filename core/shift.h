#pragma once

#include <compare>
#include <span>
#include <string>
#include <vector>

#include "core/layout.h"
#include "core/trajectory.h"

namespace dooq {

// A single-change trajectory in the terms of one layout: a property goes up or down by one.
struct Shift {
  int property = 0;
  int from = 0;
  int to = 1;

  auto operator<=>(const Shift&) const = default;

  [[nodiscard]] bool StartsIn(const Layout& layout, AbstractState state) const {
    return layout.properties[property].Read(state) == from;
  }
  // Whether a move from a state in which it starts has made it. A team may shift a count by more.
  [[nodiscard]] bool MadeIn(const Layout& layout, AbstractState state) const {
    return (layout.properties[property].Read(state) - from) * (to - from) > 0;
  }
  [[nodiscard]] Change Named(const Layout& layout) const {
    return {layout.properties[property].name, from, to};
  }
};

// Appends the shifts that lead a property from one value to another.
void AppendShifts(int property, int from, int to, std::vector<Shift>& shifts);

// The shifts that a trajectory subsumes, but for those that this layout cannot show.
std::vector<Shift> ListShifts(const Layout& layout, const Trajectory& trajectory);

// The bits of a state that key the tables of options: all but the properties that no shift names.
std::vector<Word> OptionKeyMask(const Layout& layout, std::span<const Shift> shifts);

inline void ApplyMask(AbstractState state, std::span<const Word> mask, std::span<Word> masked) {
  for (std::size_t i = 0; i < state.size(); ++i) masked[i] = state[i] & mask[i];
}

}  // namespace dooq
