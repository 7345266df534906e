#include "core/model.h"

#include <bit>

namespace dooq {

int Attribute::bits() const {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(max - min)));
}

Code Class::Encode(std::initializer_list<int> values) const {
  std::uint64_t code = 0;
  int shift = 0;
  auto attribute = attributes.begin();
  for (const int value : values) {
    code |= static_cast<std::uint64_t>(value - attribute->min) << shift;
    shift += (attribute++)->bits();
  }
  return static_cast<Code>(code);
}

int Class::bits() const {
  int total = 0;
  for (const Attribute& attribute : attributes) total += attribute.bits();
  return total;
}

double Class::CountStates() const {
  if (states > 0) return states;
  double product = 1;
  for (const Attribute& attribute : attributes) product *= attribute.max - attribute.min + 1.0;
  return product;
}

void Model::AddSeats(int class_index, const Names& actions) {
  for (int id = 0; id < classes[class_index].objects; ++id) {
    seats.push_back({class_index, id, actions});
  }
}

int Model::FirstObject(int class_index) const {
  int first = 0;
  for (int i = 0; i < class_index; ++i) first += classes[i].constant ? 0 : classes[i].objects;
  return first;
}

int Model::CountObjects() const { return FirstObject(static_cast<int>(classes.size())); }

Names Model::ClassNames() const {
  Names names;
  for (const Class& type : classes) names.push_back(type.name);
  return names;
}

}  // namespace dooq
