#pragma once

#include <bit>
#include <cstdint>

#include "core/random.h"

namespace dooq {

// An index into a seat's list of actions.
using Action = std::int32_t;
inline constexpr Action kNoAction = -1;

// A set of actions below 64.
class ActionSet {
 public:
  struct Iterator {
    std::uint64_t rest;
    Action operator*() const { return std::countr_zero(rest); }
    void operator++() { rest &= rest - 1; }
    bool operator==(const Iterator&) const = default;
  };

  constexpr ActionSet() = default;
  explicit constexpr ActionSet(std::uint64_t bits) : bits_(bits) {}
  static constexpr ActionSet FirstN(int n) { return ActionSet(~std::uint64_t{0} >> (64 - n)); }
  static constexpr ActionSet Only(Action action) { return ActionSet().With(action); }

  [[nodiscard]] constexpr ActionSet With(Action action, bool include = true) const {
    return ActionSet(bits_ | static_cast<std::uint64_t>(include) << action);
  }
  [[nodiscard]] constexpr ActionSet Without(Action action) const {
    return ActionSet(bits_ & ~Only(action).bits_);
  }
  [[nodiscard]] constexpr bool Contains(Action action) const {
    return static_cast<std::uint32_t>(action) < 64 && (bits_ >> action & 1) != 0;
  }

  // A uniformly drawn member. The set must not be empty.
  Action Pick(Random& random) const {
    int skip = random.Below(size());
    if ((bits_ & (bits_ + 1)) == 0) return skip;
    Iterator member = begin();
    for (; skip > 0; --skip) ++member;
    return *member;
  }

  [[nodiscard]] constexpr int size() const { return std::popcount(bits_); }
  [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
  [[nodiscard]] constexpr std::uint64_t bits() const { return bits_; }
  [[nodiscard]] Iterator begin() const { return {bits_}; }
  [[nodiscard]] static Iterator end() { return {0}; }
  bool operator==(const ActionSet&) const = default;

 private:
  std::uint64_t bits_ = 0;
};

}  // namespace dooq
