#include "agent/joint_actions.h"

#include <fmt/core.h>

#include <bit>

namespace dooq {

JointActions::JointActions(const SeatBrief& brief) {
  int shift = 0;
  for (int member = 0; member < brief.seats; ++member) {
    const auto bits = static_cast<int>(std::bit_width(MemberActions(brief, member).size() - 1));
    fields_.push_back({shift, (Joint{1} << bits) - 1});
    shift += bits;
  }
}

std::string JointActions::Objection(const SeatBrief& brief, std::uint64_t limit) {
  double size = 1;
  for (int member = 0; member < brief.seats; ++member) {
    size *= static_cast<double>(MemberActions(brief, member).size());
  }
  if (size <= static_cast<double>(limit)) return "";
  return fmt::format(
      "its {} seats have {:.10g} joint actions, and the limit is {}; use fewer seats, or a learner "
      "of own actions such as dooq or q",
      brief.seats, size, limit);
}

}  // namespace dooq
