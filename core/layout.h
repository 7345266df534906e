#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dooq {

using Word = std::uint64_t;

// An abstract state κ(s, z): bit fields in a fixed number of words. Equal states have equal words.
using AbstractState = std::span<const Word>;

// One attribute of one observed object.
struct Field {
  std::string class_name;
  std::string object;  // "self", "boat", or "gold[2]" for the third of several.
  std::string attribute;
  int word = 0;
  int shift = 0;
  int bits = 0;
  int min = 0;
  int max = 0;

  [[nodiscard]] int Read(AbstractState state) const {
    return min + static_cast<int>(state[word] >> shift & ((Word{1} << bits) - 1));
  }
};

// A Boolean attribute by name, such as `boat.held`. Where κ hides the ids of several objects, it
// counts those for which the attribute is true.
struct Property {
  std::string name;
  std::vector<Word> mask;  // As wide as the state, with one bit for each object.

  [[nodiscard]] int Read(AbstractState state) const {
    int count = 0;
    for (std::size_t i = 0; i < mask.size(); ++i) count += std::popcount(state[i] & mask[i]);
    return count;
  }
  [[nodiscard]] int max() const { return Read(mask); }
};

// What the words of a seat's abstract states mean.
struct Layout {
  int words = 1;
  std::vector<Field> fields;
  std::vector<Property> properties;

  // The index of a property, or -1.
  [[nodiscard]] int FindProperty(std::string_view name) const;

  // "self(x=1, y=2) boat(held=1)".
  [[nodiscard]] std::string Describe(AbstractState state) const;

  // Adds the words of `other` after these, with `prefix` before its names.
  void Append(const Layout& other, const std::string& prefix);
};

}  // namespace dooq
