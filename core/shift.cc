#include "core/shift.h"

namespace dooq {

void AppendShifts(int property, int from, int to, std::vector<Shift>& shifts) {
  const int step = to > from ? 1 : -1;
  for (; from != to; from += step) shifts.push_back({property, from, from + step});
}

std::vector<Shift> ListShifts(const Layout& layout, const Trajectory& trajectory) {
  std::vector<Shift> shifts;
  for (const Change& change : trajectory) {
    const int property = layout.FindProperty(change.property);
    if (property < 0) continue;
    const auto shown = [&](int value) {
      return std::clamp(value, 0, layout.properties[property].max());
    };
    AppendShifts(property, shown(change.from), shown(change.to), shifts);
  }
  return shifts;
}

std::vector<Word> OptionKeyMask(const Layout& layout, std::span<const Shift> shifts) {
  std::vector<Word> mask(layout.words, ~Word{0});
  for (int property = 0; property < std::ssize(layout.properties); ++property) {
    if (std::ranges::count(shifts, property, &Shift::property) > 0) continue;
    for (int i = 0; i < layout.words; ++i) mask[i] &= ~layout.properties[property].mask[i];
  }
  return mask;
}

}  // namespace dooq
