#include "core/abstraction.h"

#include <fmt/core.h>

#include <tuple>

#include "core/trajectory.h"
#include "core/unroll.h"

namespace dooq {
namespace {

bool Lists(const Names& names, const Class& type) {
  return std::ranges::find(names, type.name) != names.end();
}

// Calls `compare(i, j)` for each step of a sorting network, which has no branch that depends on the
// data: Batcher's merge exchange (Knuth, The Art of Computer Programming, Algorithm 5.2.2M).
template <typename Compare>
constexpr void MergeExchange(std::size_t size, Compare compare) {
  const std::size_t top = std::bit_ceil(size) / 2;
  for (std::size_t p = top; p > 0; p /= 2) {
    for (std::size_t q = top, r = 0, d = p; d > 0; d = q - p, q /= 2, r = p) {
      for (std::size_t i = 0; i + d < size; ++i) {
        if ((i & p) == r) compare(i, i + d);
      }
    }
  }
}

struct Network {
  std::array<std::pair<std::size_t, std::size_t>, 32> steps{};
  std::size_t size = 0;
};

constexpr Network NetworkFor(std::size_t size) {
  Network network;
  MergeExchange(size, [&](std::size_t i, std::size_t j) {
    network.steps[network.size++] = {i, j};
  });
  return network;
}

// GCC would turn std::minmax into a branch.
void Order(Code& low, Code& high) {
  const Code both = low ^ high;
  low = low < high ? low : high;
  high = both ^ low;
}

}  // namespace

template <int kSize, bool kSorted, bool kLast>
[[gnu::flatten]] Word Abstraction::Pack(const Step* step, Code* objects, Word* state, Word word,
                                        Word any) {
  static constexpr Network kNetwork = NetworkFor(kSorted ? kSize : 0);
  constexpr std::integral_constant<int, kSize> kObjects;
  std::array<Code, kSize> codes;
  Times(kObjects, [&](int i) { codes[i] = objects[step->objects[i]]; });
  Times(std::integral_constant<int, kNetwork.size>(),
        [&](int i) { Order(codes[kNetwork.steps[i].first], codes[kNetwork.steps[i].second]); });
  Times(kObjects, [&](int i) { word |= codes[i] * step->factors[i]; });
  if constexpr (kLast) return EndState(step, objects, state, word, any);
  return step[1].run(step + 1, objects, state, word, any);
}

// For a class of Γ that no one step can hold.
Word Abstraction::SortLargeClass(const Step* step, Code* objects, Word* state, Word word,
                                 Word any) {
  const std::vector<int>& places = step->large_class;
  MergeExchange(places.size(), [&](std::size_t i, std::size_t j) {
    Order(objects[places[i]], objects[places[j]]);
  });
  return step[1].run(step + 1, objects, state, word, any);
}

Word Abstraction::EndWord(const Step* step, Code* objects, Word* state, Word word, Word any) {
  *state = word;
  return step[1].run(step + 1, objects, state + 1, 0, any | word);
}

Word Abstraction::EndState(const Step* /*step*/, Code* /*objects*/, Word* state, Word word,
                           Word any) {
  *state = word;
  return any | word;
}

Abstraction::Abstraction(const Model& model, int seat, const Names& abstracted,
                         const Names& hidden) {
  const Role& role = model.seats[seat];
  const int self = model.FirstObject(role.class_index) + role.id;
  const Class& own = model.classes[role.class_index];
  layout_.words = 1;
  AddObject(own, "self", false);
  if (!own.relative) AddToStep(self, 0, false, true);
  states_ = own.relative ? 1 : own.CountStates();

  for (int index = 0; index < std::ssize(model.classes); ++index) {
    const Class& type = model.classes[index];
    if (type.constant || Lists(hidden, type)) continue;
    const int first = model.FirstObject(index);
    std::vector<int> objects;
    for (int object = first; object < first + type.objects; ++object) {
      if (object != self) objects.push_back(object);
    }
    AddClass(type, objects, Lists(abstracted, type));
  }
  Link();
  for (Property& property : layout_.properties) property.mask.resize(layout_.words);

  for (int other = 0; other < std::ssize(model.seats); ++other) {
    if (other == seat) continue;
    const Role& mate = model.seats[other];
    const Class& type = model.classes[mate.class_index];
    teammates_.push_back({other, model.FirstObject(mate.class_index) + mate.id, mate.class_index,
                          Lists(abstracted, type) && !Lists(hidden, type)});
  }
}

void Abstraction::AddClass(const Class& type, const std::vector<int>& objects, bool sorted) {
  const int count = static_cast<int>(objects.size());
  const bool several = sorted && count > 1;
  const bool large = count > Step::kCapacity || used_bits_ + count * type.bits() > 64;
  if (several && large) steps_.push_back({.run = SortLargeClass, .large_class = objects});
  const std::string name = Lower(type.name);
  for (int i = 0; i < count; ++i) {
    states_ *= sorted ? (type.CountStates() + i) / (i + 1) : type.CountStates();
    AddObject(type, count == 1 ? name : fmt::format("{}[{}]", name, i), sorted);
    if (type.bits() == 0) continue;
    AddToStep(objects[i], used_bits_ - type.bits(), several && !large, i == 0);
  }
}

// The first object of a sorted class starts a step. Unsorted objects share one across classes.
void Abstraction::AddToStep(int object, int shift, bool sorted, bool first) {
  const bool open = !steps_.empty() && steps_.back().size % Step::kCapacity != 0;
  if (!open || (sorted ? first : steps_.back().sorted)) steps_.push_back({.sorted = sorted});
  Step& step = steps_.back();
  step.objects[step.size] = object;
  step.factors[step.size] = Word{1} << shift;
  ++step.size;
}

// Gives each step that packs the code for its size and place.
void Abstraction::Link() {
  static constexpr auto kPacks = []<int... kCode>(std::integer_sequence<int, kCode...>) {
    return std::array{&Pack<kCode / 4 + 1, (kCode & 2) != 0, (kCode & 1) != 0>...};
  }
  (std::make_integer_sequence<int, 4 * Step::kCapacity>());
  if (steps_.empty() || steps_.back().size == 0) steps_.push_back({EndState});
  for (Step& step : steps_) {
    if (step.size == 0) continue;
    step.run =
        kPacks[4 * (step.size - 1) + (step.sorted ? 2 : 0) + (&step == &steps_.back() ? 1 : 0)];
  }
}

void Abstraction::AddObject(const Class& type, const std::string& name, bool counted) {
  if (used_bits_ + type.bits() > 64) {
    steps_.push_back({EndWord});
    ++layout_.words;
    used_bits_ = 0;
  }
  const int word = layout_.words - 1;
  for (const Attribute& attribute : type.attributes) {
    layout_.fields.push_back({type.name, name, attribute.name, word, used_bits_ % 64,
                              attribute.bits(), attribute.min, attribute.max});
    if (attribute.boolean) {
      const std::string property =
          PropertyName((counted ? type.name : name) + "." + attribute.name);
      if (layout_.FindProperty(property) < 0) layout_.properties.push_back({property, {}});
      std::vector<Word>& mask = layout_.properties[layout_.FindProperty(property)].mask;
      mask.resize(layout_.words);
      mask[word] |= Word{1} << used_bits_;
    }
    used_bits_ += attribute.bits();
  }
}

void Abstraction::ListTeammates(std::span<const Code> objects, std::span<int> seats) const {
  const auto rank = [&](int index) {
    const Teammate& mate = teammates_[index];
    return std::tuple(mate.class_index, mate.sorted ? objects[mate.object] : 0, mate.object);
  };
  for (int i = 0; i < std::ssize(seats); ++i) seats[i] = i;
  std::ranges::sort(seats, {}, rank);
  for (int& seat : seats) seat = teammates_[seat].seat;
}

}  // namespace dooq
