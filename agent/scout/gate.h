#pragma once

#include <cstdint>
#include <vector>

#include "core/archive.h"

namespace dooq::scout {

// A set of properties, by their index in the layout. A property is held if it is above 0.
using Flags = std::uint64_t;
inline constexpr Flags kAllFlags = ~Flags{0};
constexpr Flags Lowest(Flags flags) { return flags & -flags; }
constexpr bool Within(Flags part, Flags whole) { return (part & ~whole) == 0; }

// What it would take to explain some failures: a missing tool, or a poison that was held.
struct Clause {
  Flags any_of = 0;
  Flags not_all_of = 0;

  [[nodiscard]] bool Admits(Flags held) const {
    return (held & any_of) != 0 || !Within(not_all_of, held);
  }
};

// All that was seen of the attempts to enter a place. The assumption is that entering takes some
// properties (tools) and the absence of some others (poisons), and that a bump means a missing
// tool.
class Gate {
 public:
  // Each returns whether the attempt told something new.
  bool Pass(Flags held);
  bool Bump(Flags held);
  bool Die(Flags held);

  // Takes over what was seen at another place of the same kind.
  void Absorb(Gate& other);

  [[nodiscard]] bool passed() const { return passed_; }
  [[nodiscard]] bool failed() const { return !bumps_.empty() || !deaths_.empty(); }
  [[nodiscard]] bool killed() const { return !deaths_.empty(); }
  // It bumps those who lack its tools, so those whom it killed had them all.
  [[nodiscard]] bool poisoned() const { return !bumps_.empty() && !deaths_.empty(); }

  // The properties that may be tools of this gate.
  [[nodiscard]] Flags Candidates() const;
  // Those that were held in some failure.
  [[nodiscard]] Flags Tried() const;
  // Whether no failure held all of these.
  [[nodiscard]] bool Untried(Flags held) const;
  // Whether someone who holds these has reason to expect death.
  [[nodiscard]] bool Deadly(Flags held) const;

  // Clauses that rule out every failure and as little else as they can, with tools from
  // `candidates`. If `simplest`, failures that one cause would explain are taken to have one cause.
  [[nodiscard]] std::vector<Clause> Explain(Flags candidates, bool simplest) const;
  [[nodiscard]] bool Explicable() const;

  void Persist(Archive& archive) { archive(passed_, always_, ever_, bumps_, deaths_); }

 private:
  bool passed_ = false;
  Flags always_ = kAllFlags;  // Held in every pass.
  Flags ever_ = 0;            // Held in some pass.
  std::vector<Flags> bumps_;
  std::vector<Flags> deaths_;
};

}  // namespace dooq::scout
