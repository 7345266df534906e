#pragma once

#include <cstdint>
#include <pcg_random.hpp>
#include <string_view>
#include <utility>

namespace dooq {

// A node in the tree of seeds: Seed(1).With(trial).With("river").With("chance").
class Seed {
 public:
  explicit constexpr Seed(std::uint64_t value = 0) : value_(value) {}

  [[nodiscard]] constexpr Seed With(std::uint64_t part) const {
    return Seed(Mix(Mix(value_) + part));
  }
  [[nodiscard]] constexpr Seed With(std::string_view part) const {
    Seed seed = With(part.size());
    for (const char letter : part) seed = seed.With(static_cast<unsigned char>(letter));
    return seed;
  }
  [[nodiscard]] constexpr std::uint64_t value() const { return value_; }

 private:
  // The output function of SplitMix64.
  static constexpr std::uint64_t Mix(std::uint64_t x) {
    x += 0x9e3779b97f4a7c15;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
  }

  std::uint64_t value_;
};

// A random stream. The sampling is written here because the standard distributions give different
// numbers in different standard libraries.
class Random {
 public:
  explicit Random(Seed seed = Seed()) : engine_(seed.value()) {}

  std::uint32_t Bits() { return engine_(); }

  // Uniform in [0, n), with a bias below n / 2^32.
  int Below(int n) {
    return static_cast<int>(std::uint64_t{Bits()} * static_cast<std::uint32_t>(n) >> 32);
  }

  // True with the given probability. Draws nothing if that is 0.
  bool Chance(double probability) {
    if (probability <= 0) return false;
    const std::uint32_t bits = Bits();
    return probability >= 1 || bits * 0x1p-32 < probability;
  }

  template <typename Range>
  void Shuffle(Range& items) {
    for (int n = static_cast<int>(items.size()); n > 1; --n) {
      std::swap(items[n - 1], items[Below(n)]);
    }
  }

 private:
  pcg32_fast engine_;
};

}  // namespace dooq
