#include "agent/scout/hints.h"

#include <bit>
#include <utility>

namespace dooq::scout {

bool Hints::Hear(const Trajectory& trajectory) {
  const auto add = [](Flags& flags, int property) {
    return property >= 0 &&
           (std::exchange(flags, flags | Flags{1} << property) >> property & 1) == 0;
  };
  const auto property = [&](std::size_t i) {
    return layout_->FindProperty(trajectory[i].property);
  };
  if (trajectory.size() == 1) return add(named_, property(0));
  bool news = false;
  for (std::size_t i = 1; i < trajectory.size(); ++i) {
    if (property(i) >= 0) news |= add(tools_[property(i)], property(i - 1));
  }
  return news;
}

void Hints::Tell(const Chart& chart, std::vector<Trajectory>& outbox) {
  const auto change = [&](Flags flag) {
    return Change{layout_->properties[std::countr_zero(flag)].name};
  };
  for (int spot = 0; spot < chart.size(); ++spot) {
    const Flags gift = chart.spot(spot).gift;
    if (!std::has_single_bit(gift)) continue;
    const Gate& gate = chart.GateOf(spot);
    for (const Clause clause : gate.Explain(gate.Candidates(), true)) {
      if (!std::has_single_bit(clause.any_of) || clause.not_all_of != 0) continue;
      Trajectory trajectory = {change(clause.any_of), change(gift)};
      if (Hear(trajectory)) outbox.push_back(std::move(trajectory));
    }
  }
}

Flags Hints::ToolsFor(Flags gifts) const {
  Flags tools = 0;
  for (std::size_t i = 0; i < tools_.size(); ++i) tools |= (gifts >> i & 1) != 0 ? tools_[i] : 0;
  return tools;
}

}  // namespace dooq::scout
