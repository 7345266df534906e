// Independent Q-learning: each agent treats its teammates as part of the world.

#include <cmath>

#include "agent/learners.h"
#include "agent/options.h"
#include "agent/q_table.h"

namespace dooq {
namespace {

// The step size of an entry's n-th update, max(n^-0.6, 0.01), at index n - 1. The last one stays.
const std::vector<float>& StepSizes() {
  static const std::vector<float> kSizes = [] {
    std::vector<float> sizes;
    for (int n = 1; sizes.empty() || sizes.back() > 0.01F; ++n) {
      sizes.push_back(static_cast<float>(std::max(std::pow(n, -0.6), 0.01)));
    }
    return sizes;
  }();
  return kSizes;
}

// Without `alpha`, the second half of each row counts the updates of the first.
float StepSize(const AgentSettings& agent, std::span<float> row, Action choice) {
  if (agent.alpha) return static_cast<float>(*agent.alpha);
  float& updates = row[row.size() / 2 + choice];
  const auto index = static_cast<std::size_t>(updates);
  if (index + 1 < StepSizes().size()) ++updates;
  return StepSizes()[index];
}

inline void Update(const AgentSettings& agent, QTable& table, int row, Action choice, float target,
                   ActionSet /*among*/) {
  const float alpha = StepSize(agent, table.values(row), choice);
  float& entry = table.values(row)[choice];
  entry = (1 - alpha) * entry + alpha * target;
}

class Q final : public Learner {
 public:
  explicit Q(const SeatBrief& brief)
      : brief_(brief),
        actions_(static_cast<int>(brief.actions.size())),
        table_(brief.layout.words, brief.agent.alpha ? actions_ : 2 * actions_) {}

  Action Act(const Observation& seen, double epsilon, Random& random) override {
    if (seen.evaluating()) return Choose(table_.Find(seen.state()), seen, epsilon, random);
    if (seen.starts()) row_ = table_.Meet(seen.state(), seen.legal());
    return action_ = Choose(row_, seen, epsilon, random);
  }

  void Learn(const Observation& result) override {
    const int next = table_.Meet(result.state(), result.legal());
    const float future =
        result.terminated() ? 0 : FindBest(table_.values(next), result.legal()).value;
    const auto target = static_cast<float>(result.reward() + brief_.agent.gamma * future);
    Update(brief_.agent, table_, row_, action_, target, {});
    row_ = next;
  }

  [[nodiscard]] TableSize Size() const override { return table_.Size(); }
  void ListTable(const std::function<void(const TableRow&)>& visit) const override {
    table_.List(brief_.actions, visit);
  }
  void Persist(Archive& archive) override { archive(table_, row_, action_); }

 private:
  Action Choose(int row, const Observation& seen, double epsilon, Random& random) const {
    if (row == StateIndex::kUnknown || random.Chance(epsilon)) return seen.legal().Pick(random);
    return FindBest(table_.values(row), seen.legal()).choices.Pick(random);
  }

  const SeatBrief& brief_;
  int actions_;
  QTable table_;
  int row_ = 0;  // Of the state in which the last training action was taken.
  Action action_ = kNoAction;
};

std::unique_ptr<Learner> MakeQ(const SeatBrief& brief) {
  if (brief.agent.trajectories == TrajectoryMode::kOff) return std::make_unique<Q>(brief);
  return MakeOptionLearner(brief, {.success = 100,
                                   .failure = -100,
                                   .step = -1,
                                   .counts_updates = !brief.agent.alpha,
                                   .update = Update});
}

}  // namespace

LearnerKind QKind() {
  return {.name = "q",
          .summary = "Independent Q-learning on κ(s, z)",
          .make = MakeQ,
          .takes_trajectories = true};
}

}  // namespace dooq
