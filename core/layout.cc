#include "core/layout.h"

#include <fmt/core.h>

#include <algorithm>

namespace dooq {

int Layout::FindProperty(std::string_view name) const {
  const auto found = std::ranges::find(properties, name, &Property::name);
  return found == properties.end() ? -1 : static_cast<int>(found - properties.begin());
}

std::string Layout::Describe(AbstractState state) const {
  std::string text;
  const std::string* object = nullptr;
  for (const Field& field : fields) {
    if (object != nullptr && *object == field.object) {
      text += ", ";
    } else {
      text += fmt::format("{}{}(", object == nullptr ? "" : ") ", field.object);
    }
    text += fmt::format("{}={}", field.attribute, field.Read(state));
    object = &field.object;
  }
  return text.empty() ? text : text + ")";
}

void Layout::Append(const Layout& other, const std::string& prefix) {
  for (Field field : other.fields) {
    field.object.insert(0, prefix);
    field.word += words;
    fields.push_back(std::move(field));
  }
  for (Property property : other.properties) {
    property.name.insert(0, prefix);
    property.mask.insert(property.mask.begin(), words, 0);
    properties.push_back(std::move(property));
  }
  words += other.words;
  for (Property& property : properties) property.mask.resize(words);
}

}  // namespace dooq
