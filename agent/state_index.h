#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "agent/table_allocator.h"
#include "core/archive.h"
#include "core/layout.h"

namespace dooq {

// Numbers abstract states from 0, in the order in which they are added.
class StateIndex {
 public:
  static constexpr int kUnknown = -1;

  explicit StateIndex(int words) : words_(words) {}

  [[nodiscard]] int Find(AbstractState state) const {
    return words_ > 1 ? FindWide(state) : Find(state[0]);
  }
  // Only where states have one word.
  [[nodiscard]] int Find(Word state) const {
    const auto found = narrow_.find(Key{state});
    return found == narrow_.end() ? kUnknown : found->second;
  }

  // The number of a state, which is size() - 1 afterwards if it is new.
  int Add(AbstractState state) {
    const int number = Find(state);
    return number == kUnknown ? Append(state) : number;
  }

  [[nodiscard]] int size() const { return static_cast<int>(narrow_.size() + wide_.size()); }
  [[nodiscard]] std::size_t bytes() const;

  // The words of all states, by number.
  [[nodiscard]] std::vector<Word> ListStates() const;

  void Clear();
  void Persist(Archive& archive);

 private:
  // Aligned as the number beside it is, so that a slot takes 12 bytes and not 16.
  struct [[gnu::packed, gnu::aligned(4)]] Key {
    Word word;
    bool operator==(const Key&) const = default;
  };
  // One multiplication, where Boost's own mixing takes two in a row.
  struct WordHash {
    using is_avalanching = void;
    std::size_t operator()(Key key) const {
      const __uint128_t product = __uint128_t{key.word} * 0x9e3779b97f4a7c15;
      return static_cast<Word>(product) ^ static_cast<Word>(product >> 64);
    }
  };
  struct BytesHash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  [[nodiscard]] int FindWide(AbstractState state) const;
  int Append(AbstractState state);

  int words_;
  // Holds states of one word, as most are.
  boost::unordered_flat_map<Key, int, WordHash, std::equal_to<>,
                            TableAllocator<std::pair<const Key, int>>>
      narrow_;
  boost::unordered_flat_map<std::string, int, BytesHash, std::equal_to<>> wide_;
};

}  // namespace dooq
