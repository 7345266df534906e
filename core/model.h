#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

#include "core/text.h"

// The vocabulary of an MOO-MDP (Section III of the paper): classes, attributes and agent objects.
namespace dooq {

// The attribute values of one object as bit fields, the first attribute lowest. It has no id.
using Code = std::uint32_t;

struct Attribute {
  std::string name;
  int min = 0;
  int max = 0;
  bool boolean = false;  // Boolean attributes are the properties that trajectories name.

  static Attribute Flag(std::string name) { return {std::move(name), 0, 1, true}; }
  [[nodiscard]] int bits() const;
};

struct Class {
  std::string name;
  std::vector<Attribute> attributes;
  int objects = 0;
  bool constant = false;  // Never changes within a trial, so observations leave it out.
  int states = 0;         // Of one object, if fewer than the product of the attributes' domains.
  bool relative = false;  // Seen as offsets from the observer, whose own object has code 0.

  // The code of an object with these attribute values.
  [[nodiscard]] Code Encode(std::initializer_list<int> values) const;
  [[nodiscard]] int bits() const;
  [[nodiscard]] double CountStates() const;
};

// An agent object and its action set.
struct Role {
  int class_index = 0;
  int id = 0;  // Among the objects of that class.
  Names actions;
};

// A world lists the codes of its objects class by class, in id order, constant classes left out.
struct Model {
  std::vector<Class> classes;
  std::vector<Role> seats;

  // Gives a seat to every object of a class.
  void AddSeats(int class_index, const Names& actions);

  // Where a class starts in the list of codes.
  [[nodiscard]] int FirstObject(int class_index) const;
  [[nodiscard]] int CountObjects() const;
  [[nodiscard]] Names ClassNames() const;
};

}  // namespace dooq
