#include "core/abstraction.h"

#include <fmt/core.h>

#include <tuple>

#include "core/trajectory.h"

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

template <std::size_t kTimes, typename Body>
void Unrolled([[maybe_unused]] Body body) {
  [&]<std::size_t... kIndex>(std::index_sequence<kIndex...>) { (body(kIndex), ...); }
  (std::make_index_sequence<kTimes>());
}

// GCC would turn std::minmax into a branch.
void Order(Code& low, Code& high) {
  const Code both = low ^ high;
  low = low < high ? low : high;
  high = both ^ low;
}

}  // namespace

template <std::size_t kSize, bool kSorted>
[[gnu::flatten]] Word Abstraction::Pack(const Code* objects, const Batch& batch) {
  static constexpr Network kNetwork = NetworkFor(kSorted ? kSize : 0);
  std::array<Code, kSize> codes;
  Unrolled<kSize>([&](std::size_t i) { codes[i] = objects[batch.objects[i]]; });
  Unrolled<kNetwork.size>([&](std::size_t i) {
    Order(codes[kNetwork.steps[i].first], codes[kNetwork.steps[i].second]);
  });
  Word word = 0;
  Unrolled<kSize>([&](std::size_t i) { word |= codes[i] * batch.factors[i]; });
  return word;
}

void Abstraction::SortInPlace(std::span<Code> objects, const std::vector<int>& places) {
  MergeExchange(places.size(), [&](std::size_t i, std::size_t j) {
    Order(objects[places[i]], objects[places[j]]);
  });
}

Abstraction::Abstraction(const Model& model, int seat, const Names& abstracted,
                         const Names& hidden) {
  const Role& role = model.seats[seat];
  const int self = model.FirstObject(role.class_index) + role.id;
  const Class& own = model.classes[role.class_index];
  AddObject(own, "self", false);
  if (!own.relative) AddToBatch(self, 0, false, true);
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
  layout_.words = static_cast<int>(words_.size());
  for (Property& property : layout_.properties) property.mask.resize(words_.size());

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
  const bool large = count > Batch::kCapacity || used_bits_ + count * type.bits() > 64;
  if (several && large) large_classes_.push_back(objects);
  const std::string name = Lower(type.name);
  for (int i = 0; i < count; ++i) {
    states_ *= sorted ? (type.CountStates() + i) / (i + 1) : type.CountStates();
    AddObject(type, count == 1 ? name : fmt::format("{}[{}]", name, i), sorted);
    if (type.bits() == 0) continue;
    AddToBatch(objects[i], used_bits_ - type.bits(), several && !large, i == 0);
  }
}

// The first object of a sorted class starts a batch. Unsorted objects share one across classes.
void Abstraction::AddToBatch(int object, int shift, bool sorted, bool first) {
  static constexpr auto kPacks = []<std::size_t... kLess>(std::index_sequence<kLess...>) {
    return std::array{std::pair{&Pack<kLess + 1, false>, &Pack<kLess + 1, true>}...};
  }
  (std::make_index_sequence<Batch::kCapacity>());
  std::vector<Batch>& batches = words_.back();
  if (batches.empty() || batches.back().size == Batch::kCapacity ||
      (sorted ? first : batches.back().sorted)) {
    batches.push_back({.sorted = sorted});
  }
  Batch& batch = batches.back();
  batch.objects[batch.size] = object;
  batch.factors[batch.size] = Word{1} << shift;
  batch.pack = sorted ? kPacks[batch.size].second : kPacks[batch.size].first;
  ++batch.size;
}

void Abstraction::AddObject(const Class& type, const std::string& name, bool counted) {
  if (used_bits_ + type.bits() > 64) {
    words_.emplace_back();
    used_bits_ = 0;
  }
  const int word = static_cast<int>(words_.size()) - 1;
  for (const Attribute& attribute : type.attributes) {
    layout_.fields.push_back({type.name, name, attribute.name, word, used_bits_ % 64,
                              attribute.bits(), attribute.min, attribute.max});
    if (attribute.boolean) {
      const std::string property =
          PropertyName((counted ? type.name : name) + "." + attribute.name);
      if (layout_.FindProperty(property) < 0) layout_.properties.push_back({property, {}});
      std::vector<Word>& mask = layout_.properties[layout_.FindProperty(property)].mask;
      mask.resize(words_.size());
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
