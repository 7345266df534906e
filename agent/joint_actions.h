#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/learner.h"

namespace dooq {

// One choice of a whole team. Only the space that it comes from knows its bits.
using Joint = std::uint32_t;

// A team's members are the seat itself, 0, and then its teammates as an observation lists them.
inline ActionSet MemberLegal(const Observation& seen, int member) {
  return member == 0 ? seen.legal() : seen.teammate_legal(member - 1);
}
inline const Names& MemberActions(const SeatBrief& brief, int member) {
  return member == 0 ? brief.actions : brief.teammate_actions[member - 1];
}

// The space U = A1 × ... × Am, in which every member acts at once.
class JointActions {
 public:
  static constexpr std::uint64_t kMaxSize = 1 << 20;

  explicit JointActions(const SeatBrief& brief);

  // Why a learner cannot take on this team, given how many joint actions it can, or "".
  static std::string Objection(const SeatBrief& brief, std::uint64_t limit = kMaxSize);

  [[nodiscard]] int members() const { return static_cast<int>(fields_.size()); }
  [[nodiscard]] Joint Place(int member, Action action) const {
    return static_cast<Joint>(action) << fields_[member].shift;
  }
  [[nodiscard]] Action Part(Joint joint, int member) const {
    return static_cast<Action>(joint >> fields_[member].shift & fields_[member].mask);
  }

  [[nodiscard]] bool IsLegal(Joint joint, const Observation& seen) const {
    bool legal = true;
    for (int i = 0; i < members(); ++i) legal &= MemberLegal(seen, i).Contains(Part(joint, i));
    return legal;
  }
  [[nodiscard]] int CountLegal(const Observation& seen) const {
    int count = 1;
    for (int i = 0; i < members(); ++i) count *= MemberLegal(seen, i).size();
    return count;
  }
  Joint PickLegal(const Observation& seen, Random& random) const {
    Joint joint = 0;
    for (int i = 0; i < members(); ++i) joint |= Place(i, MemberLegal(seen, i).Pick(random));
    return joint;
  }

 private:
  struct BitField {
    int shift;
    Joint mask;
  };

  std::vector<BitField> fields_;
};

}  // namespace dooq
