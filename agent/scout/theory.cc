#include "agent/scout/theory.h"

namespace dooq::scout {
namespace {

// Narrows the tools of a gate to the hinted ones: those for its gift, or else any.
void Trust(const Hints& hints, Flags gift, Flags any, const Gate& gate,
           std::vector<Clause>& clauses) {
  const Flags own = hints.ToolsFor(gift) & gate.Candidates();
  if (own != 0 && clauses.empty()) clauses.push_back({own, 0});
  for (Clause& clause : clauses) {
    if ((clause.any_of & own) != 0) {
      clause = {clause.any_of & own, 0};
    } else if ((clause.any_of & any) != 0) {
      clause.any_of &= any;
    }
  }
}

}  // namespace

Theory::Theory(const Chart& chart, const Hints& hints, Stance stance, std::optional<Flags> unopened)
    : clauses(chart.size()) {
  const Flags hinted = hints.Worthwhile(chart);
  for (int spot = 0; spot < chart.size(); ++spot) {
    const Gate& gate = chart.GateOf(spot);
    if (!gate.passed() && !(unopened && gate.killed())) continue;
    const Flags candidates = gate.passed() || gate.poisoned() ? gate.Candidates() : *unopened;
    std::vector<Clause>& own = clauses[chart.spot(spot).gate];
    own = gate.Explain(candidates, stance != Stance::kStrict);
    if (stance == Stance::kTrusting) Trust(hints, chart.spot(spot).gift, hinted, gate, own);
    Flags deadly = 0;
    for (const Clause clause : own) {
      if (clause.any_of != 0 && std::ranges::count(tools, clause.any_of) == 0) {
        tools.push_back(clause.any_of);
      }
      deadly |= clause.not_all_of;
    }
    if (deadly != 0 && gate.passed()) hazards.push_back(spot);
    poisons |= deadly;
  }
}

}  // namespace dooq::scout
