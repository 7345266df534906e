#include "agent/scout/gate.h"

#include <algorithm>

namespace dooq::scout {
namespace {

bool Note(std::vector<Flags>& log, Flags held) {
  if (std::ranges::count(log, held) > 0) return false;
  log.push_back(held);
  return true;
}

void Add(std::vector<Clause>& clauses, Clause clause, bool simplest) {
  for (Clause& other : clauses) {
    const Clause both = {other.any_of & clause.any_of, other.not_all_of & clause.not_all_of};
    const auto is = [&](Clause one) {
      return both.any_of == one.any_of && both.not_all_of == one.not_all_of;
    };
    if (is(other) || is(clause) || (simplest && !is({}))) {
      other = both;
      return;
    }
  }
  clauses.push_back(clause);
}

}  // namespace

bool Gate::Pass(Flags held) {
  const bool news = !passed_ || !Within(always_, held) || !Within(held, ever_);
  passed_ = true;
  always_ &= held;
  ever_ |= held;
  return news;
}

bool Gate::Bump(Flags held) { return Note(bumps_, held); }

bool Gate::Die(Flags held) { return Note(deaths_, held); }

void Gate::Absorb(Gate& other) {
  for (const Flags held : other.bumps_) Bump(held);
  for (const Flags held : other.deaths_) Die(held);
  other = {};
}

Flags Gate::Candidates() const {
  if (!poisoned()) return passed_ ? always_ : 0;
  Flags candidates = always_;
  for (const Flags held : deaths_) candidates &= held;
  return candidates;
}

Flags Gate::Tried() const {
  Flags tried = 0;
  for (const Flags held : bumps_) tried |= held;
  for (const Flags held : deaths_) tried |= held;
  return tried;
}

bool Gate::Untried(Flags held) const {
  const auto covers = [&](Flags failure) { return Within(held, failure); };
  return std::ranges::none_of(bumps_, covers) && std::ranges::none_of(deaths_, covers);
}

bool Gate::Deadly(Flags held) const {
  if (poisoned()) return std::ranges::any_of(deaths_, [&](Flags in) { return Within(in, held); });
  return killed() && !Untried(held);
}

std::vector<Clause> Gate::Explain(Flags candidates, bool simplest) const {
  std::vector<Clause> clauses;
  for (const Flags held : bumps_) Add(clauses, {candidates & ~held, 0}, simplest);
  for (const Flags held : deaths_) Add(clauses, {candidates & ~held, held & ~ever_}, simplest);
  return clauses;
}

bool Gate::Explicable() const {
  return !passed_ || std::ranges::all_of(Explain(Candidates(), false), [](Clause clause) {
    return clause.any_of != 0 || clause.not_all_of != 0;
  });
}

}  // namespace dooq::scout
