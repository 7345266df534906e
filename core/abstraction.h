#pragma once

#include <algorithm>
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

  // Writes layout().words words to `state`, and returns their bitwise or. Reorders `objects`.
  Word Apply(std::span<Code> objects, Word* state) const {
    // A sorting network has no branch that depends on the data.
    for (const auto [low, high] : comparisons_) {
      const Code a = objects[low];
      const Code b = objects[high];
      const Code least = std::min(a, b);
      objects[low] = least;
      objects[high] = a ^ b ^ least;
    }
    Word any = 0;
    for (const std::vector<Place>& places : words_) {
      Word word = 0;
      for (const Place& place : places) word |= Word{objects[place.object]} << place.shift;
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
  struct Place {
    int object;
    int shift;
  };
  struct Comparison {
    int low;
    int high;
  };
  struct Teammate {
    int seat;
    int object;
    int class_index;
    bool sorted;
  };

  void AddObject(const Class& type, int object, const std::string& name, bool counted);
  void AddSortingNetwork(const std::vector<int>& objects);

  std::vector<Comparison> comparisons_;
  std::vector<std::vector<Place>> words_{1};
  std::vector<Teammate> teammates_;
  Layout layout_;
  int used_bits_ = 0;  // Of the last word.
  double states_ = 1;
};

}  // namespace dooq
