#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "core/layout.h"
#include "core/model.h"

namespace dooq {

// κ(s, z) for one seat z. The seat's own object comes first. Then come the other objects, class by
// class: sorted by their attribute values if the class is in Γ, which removes their ids, left out
// if it is hidden, and in id order otherwise.
class Abstraction {
 public:
  Abstraction(const Model& model, int seat, const Names& abstracted, const Names& hidden);

  // Writes layout().words words to `state`, and returns their bitwise or. May reorder `objects`.
  Word Apply(std::span<Code> objects, Word* state) const {
    for (const std::vector<int>& many : large_classes_) SortInPlace(objects, many);
    Word any = 0;
    for (const std::vector<Batch>& batches : words_) {
      Word word = 0;
      for (const Batch& batch : batches) word |= batch.pack(objects.data(), batch);
      *state++ = word;
      any |= word;
    }
    return any;
  }

  // Writes the other seats in the order in which κ lists them. Call it before Apply.
  void ListTeammates(std::span<const Code> objects, std::span<int> seats) const;

  [[nodiscard]] const Layout& layout() const { return layout_; }

  // How many abstract states the attributes' domains allow.
  [[nodiscard]] double CountStates() const { return states_; }

 private:
  // A few objects on their way into one word. `pack` is compiled for their number, so it sorts and
  // packs them in registers. That takes half the instructions of loops over any number.
  struct Batch {
    static constexpr int kCapacity = 8;

    Word (*pack)(const Code* objects, const Batch& batch) = nullptr;
    std::array<int, kCapacity> objects{};
    std::array<Word, kCapacity> factors{};  // The lowest bit of each place.
    int size = 0;
    bool sorted = false;
  };
  struct Teammate {
    int seat;
    int object;
    int class_index;
    bool sorted;
  };

  template <std::size_t kSize, bool kSorted>
  static Word Pack(const Code* objects, const Batch& batch);
  static void SortInPlace(std::span<Code> objects, const std::vector<int>& places);

  void AddClass(const Class& type, const std::vector<int>& objects, bool sorted);
  void AddObject(const Class& type, const std::string& name, bool counted);
  void AddToBatch(int object, int shift, bool sorted, bool first);

  std::vector<std::vector<int>> large_classes_;  // Those of Γ that no one batch can hold.
  std::vector<std::vector<Batch>> words_{1};
  std::vector<Teammate> teammates_;
  Layout layout_;
  int used_bits_ = 0;  // Of the last word.
  double states_ = 1;
};

}  // namespace dooq
