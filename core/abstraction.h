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
    return steps_[0].run(steps_.data(), objects.data(), state, 0, 0);
  }

  // Writes the other seats in the order in which κ lists them. Call it before Apply.
  void ListTeammates(std::span<const Code> objects, std::span<int> seats) const;

  [[nodiscard]] const Layout& layout() const { return layout_; }

  // How many abstract states the attributes' domains allow.
  [[nodiscard]] double CountStates() const { return states_; }

 private:
  // κ is a short program. Each step ends by jumping to the next, with the word that is being filled
  // and the bitwise or of those before. Most steps take a few objects. They are compiled for their
  // number, so they sort and pack in registers, in a third of the instructions of plain loops.
  struct Step {
    static constexpr int kCapacity = 8;
    using Run = Word(const Step* step, Code* objects, Word* state, Word word, Word any);

    Run* run = nullptr;
    std::array<int, kCapacity> objects{};
    std::array<Word, kCapacity> factors{};  // The lowest bit of each place.
    int size = 0;
    bool sorted = false;
    std::vector<int> large_class;
  };
  struct Teammate {
    int seat;
    int object;
    int class_index;
    bool sorted;
  };

  template <int kSize, bool kSorted, bool kLast>
  static Word Pack(const Step* step, Code* objects, Word* state, Word word, Word any);
  static Step::Run SortLargeClass, EndWord, EndState;

  void AddClass(const Class& type, const std::vector<int>& objects, bool sorted);
  void AddObject(const Class& type, const std::string& name, bool counted);
  void AddToStep(int object, int shift, bool sorted, bool first);
  void Link();

  std::vector<Step> steps_;
  std::vector<Teammate> teammates_;
  Layout layout_;
  int used_bits_ = 0;  // Of the last word.
  double states_ = 1;
};

}  // namespace dooq
