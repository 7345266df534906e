#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

// Loops over a world's few seats and objects cost more than their bodies. These let one piece of
// code be compiled for each small count, which halves the instructions of a step.
namespace dooq {

// Calls `body(count)`, with a compile-time constant if the count is from 1 to kMost.
template <int kMost, typename Body>
[[gnu::always_inline]] inline void WithCount(int count, const Body& body) {
  const bool small = [&]<int... kLess>(std::integer_sequence<int, kLess...>)
      __attribute__((always_inline)) {
    return ((count == kLess + 1 && (body(std::integral_constant<int, kLess + 1>()), true)) || ...);
  }
  (std::make_integer_sequence<int, kMost>());
  if (!small) body(count);
}

// Calls `body` with 0, 1, and so on below the count: in a loop, or unrolled for a constant.
template <typename Body>
[[gnu::always_inline]] inline void Times(int count, const Body& body) {
  for (int i = 0; i < count; ++i) body(i);
}

template <int kCount, typename Body>
[[gnu::always_inline]] inline void Times(std::integral_constant<int, kCount> /*count*/,
                                         const Body& body) {
#pragma GCC unroll 32
  for (int i = 0; i < kCount; ++i) body(i);
}

}  // namespace dooq
