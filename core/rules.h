#pragma once

#include <array>
#include <span>

#include "core/action.h"
#include "core/limits.h"
#include "core/unroll.h"

namespace dooq {

// What a condition binds: the object or cell for which its terms hold, or kNoMatch.
using Match = int;
inline constexpr Match kNoMatch = -1;

// A rule ⟨condition, effect, prob⟩ of an MOO-MDP, for an object z that takes an action.
template <typename State>
struct Rule {
  Match (*condition)(const State& state, int z, Action action);
  void (*effect)(State& state, int z, Match match);
  double probability = 1;
};

// Applies a joint action. Every condition reads the state as it was before any effect. The rules
// are template arguments so that they are inlined.
template <const auto&... kRules, typename State>
[[gnu::always_inline, gnu::flatten]] inline void ApplyRules(State& state,
                                                            std::span<const Action> joint,
                                                            Random& random) {
  WithCount<3>(static_cast<int>(joint.size()), [&](auto count) {
    std::array<std::array<Match, sizeof...(kRules)>, limits::kSeatsPerWorld> matches;
    Times(count, [&](int z) { matches[z] = {kRules.condition(state, z, joint[z])...}; });
    Times(count, [&](int z) {
      const Match* match = matches[z].data();
      const auto fire = [&](const Rule<State>& rule, Match bound) {
        if (bound != kNoMatch && (rule.probability >= 1 || random.Chance(rule.probability))) {
          rule.effect(state, z, bound);
        }
      };
      (fire(kRules, *match++), ...);
    });
  });
}

}  // namespace dooq
