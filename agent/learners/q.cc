// Independent Q-learning: each agent treats its teammates as part of the world.

#include <cmath>

#include "agent/learners.h"
#include "agent/options.h"
#include "agent/tabular_learner.h"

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

inline void QUpdate(const AgentSettings& agent, QTable& table, int row, Action choice, float target,
                    ActionSet /*among*/) {
  const float alpha = StepSize(agent, table.values(row), choice);
  float& entry = table.values(row)[choice];
  entry = (1 - alpha) * entry + alpha * target;
}

class Q final : public TabularLearner<Q> {
 public:
  explicit Q(const SeatBrief& brief)
      : TabularLearner(brief,
                       static_cast<int>(brief.actions.size()) * (brief.agent.alpha ? 1 : 2)) {}

  Action Choose(int row, ActionSet legal, double epsilon, Random& random) const {
    if (row == StateIndex::kUnknown || random.Chance(epsilon)) return legal.Pick(random);
    return FindBest(table_.values(row), legal).choices.Pick(random);
  }

  void Update(int row, Action action, const Observation& result, int next) {
    const float future =
        result.terminated() ? 0 : FindBest(table_.values(next), result.legal()).value;
    const auto target = static_cast<float>(result.reward() + brief_.agent.gamma * future);
    QUpdate(brief_.agent, table_, row, action, target, {});
  }
};

std::unique_ptr<Learner> MakeQ(const SeatBrief& brief) {
  if (brief.agent.trajectories == TrajectoryMode::kOff) return std::make_unique<Q>(brief);
  return MakeOptionLearner(brief, {.success = 100,
                                   .failure = -100,
                                   .step = -1,
                                   .counts_updates = !brief.agent.alpha,
                                   .update = QUpdate});
}

}  // namespace

LearnerKind QKind() {
  return {.name = "q",
          .summary = "Independent Q-learning on κ(s, z)",
          .make = MakeQ,
          .takes_trajectories = true};
}

}  // namespace dooq
