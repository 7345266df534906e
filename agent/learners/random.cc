#include "agent/learners.h"

namespace dooq {
namespace {

class RandomPlay final : public Learner {
 public:
  Action Act(const Observation& seen, double /*epsilon*/, Random& random) override {
    return seen.legal().Pick(random);
  }
  void Learn(const Observation& /*result*/) override {}
  [[nodiscard]] int CountEntries(const Observation& /*seen*/) const override { return 0; }
  void Persist(Archive& /*archive*/) override {}
};

std::unique_ptr<Learner> MakeRandom(const SeatBrief& /*brief*/) {
  return std::make_unique<RandomPlay>();
}

}  // namespace

LearnerKind RandomKind() {
  return {.name = "random", .summary = "A random legal action, as a baseline", .make = MakeRandom};
}

}  // namespace dooq
