#include "core/abstraction.h"

#include <fmt/core.h>

#include <tuple>

namespace dooq {
namespace {

bool Lists(const Names& names, const Class& type) {
  return std::ranges::find(names, type.name) != names.end();
}

}  // namespace

Abstraction::Abstraction(const Model& model, int seat, const Names& abstracted,
                         const Names& hidden) {
  const Role& role = model.seats[seat];
  const int self = model.FirstObject(role.class_index) + role.id;
  const Class& own = model.classes[role.class_index];
  AddObject(own, self, "self", false);
  states_ = own.relative ? 1 : own.CountStates();

  for (int index = 0; index < std::ssize(model.classes); ++index) {
    const Class& type = model.classes[index];
    if (type.constant || Lists(hidden, type)) continue;
    const bool sorted = Lists(abstracted, type);
    const int first = model.FirstObject(index);
    std::vector<int> objects;
    for (int object = first; object < first + type.objects; ++object) {
      if (object != self) objects.push_back(object);
    }
    for (int i = 0; i < std::ssize(objects); ++i) {
      const std::string name = Lower(type.name);
      AddObject(type, objects[i], objects.size() == 1 ? name : fmt::format("{}[{}]", name, i),
                sorted);
      states_ *= sorted ? (type.CountStates() + i) / (i + 1) : type.CountStates();
    }
    if (sorted) AddSortingNetwork(objects);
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

void Abstraction::AddObject(const Class& type, int object, const std::string& name, bool counted) {
  if (type.bits() == 0 && used_bits_ == 64) return;
  if (used_bits_ + type.bits() > 64) {
    words_.emplace_back();
    used_bits_ = 0;
  }
  const int word = static_cast<int>(words_.size()) - 1;
  words_.back().push_back({object, used_bits_});
  for (const Attribute& attribute : type.attributes) {
    layout_.fields.push_back({type.name, name, attribute.name, word, used_bits_ % 64,
                              attribute.bits(), attribute.min, attribute.max});
    if (attribute.boolean) {
      const std::string property = (counted ? Lower(type.name) : name) + "." + attribute.name;
      if (layout_.FindProperty(property) < 0) layout_.properties.push_back({property, {}});
      std::vector<Word>& mask = layout_.properties[layout_.FindProperty(property)].mask;
      mask.resize(words_.size());
      mask[word] |= Word{1} << used_bits_;
    }
    used_bits_ += attribute.bits();
  }
}

// Batcher's merge exchange (Knuth, The Art of Computer Programming, Algorithm 5.2.2M).
void Abstraction::AddSortingNetwork(const std::vector<int>& objects) {
  const std::size_t top = std::bit_ceil(objects.size()) / 2;
  for (std::size_t p = top; p > 0; p /= 2) {
    for (std::size_t q = top, r = 0, d = p; d > 0; d = q - p, q /= 2, r = p) {
      for (std::size_t i = 0; i + d < objects.size(); ++i) {
        if ((i & p) == r) comparisons_.push_back({objects[i], objects[i + d]});
      }
    }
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
