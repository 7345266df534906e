// Sweeps: settings that take each of a list of values in turn.

#include <fmt/core.h>

#include "core/settings_view.h"

namespace dooq {
namespace {

struct Axis {
  Names path;
  const toml::array* values;
};

void FindAxes(const toml::node& node, const Names& path, std::vector<Axis>& axes) {
  const toml::table* table = node.as_table();
  if (table == nullptr || table->empty()) {
    if (path.empty() || !node.is_array() || node.as_array()->empty()) {
      RefuseAt(node, "a sweep gives a key a list of values, as in sweep.agent.gamma = [0.8, 0.9]");
    }
    return axes.push_back({path, node.as_array()});
  }
  for (const auto& [key, value] : *table) {
    Names longer = path;
    // People also quote the whole key, as in "agent.gamma". Further down, a name may have a dot.
    if (path.empty()) longer = Split(key.str(), ".");
    if (!path.empty()) longer.emplace_back(key.str());
    FindAxes(value, longer, axes);
  }
}

std::string Label(const toml::node& value) {
  if (value.is_string()) return value.as_string()->get();
  if (!value.is_array()) return Literal(value);
  Names items;
  for (const toml::node& item : *value.as_array()) items.push_back(Label(item));
  return "[" + Join(items, " ") + "]";
}

// Moves the value into a table of its own, since a copy would forget its line.
const toml::table& MakeLayer(SettingsDocument& document, const Names& path,
                             const toml::node& value) {
  toml::table& layer = document.swept.emplace_back();
  toml::table* inner = &layer;
  for (std::size_t i = 0; i + 1 < path.size(); ++i) {
    inner = inner->insert(path[i], toml::table()).first->second.as_table();
  }
  inner->insert(path.back(), std::move(const_cast<toml::node&>(value)));
  return layer;
}

}  // namespace

std::vector<std::pair<std::string, Settings>> Settings::Sweep(std::string_view key, int limit) {
  std::vector<Axis> axes;
  for (const toml::node* node : view_->Take(key)) {
    view_->document->free.insert(node);
    FindAxes(*node, {}, axes);
  }
  std::vector<std::pair<std::string, Settings>> points = {{"", *this}};
  for (const auto& [path, values] : axes) {
    if (std::ssize(points) * std::ssize(*values) > limit) {
      RefuseAt(*values, fmt::format("this sweep has more than {} combinations", limit));
    }
    std::vector<std::pair<std::string, Settings>> layers;
    for (const toml::node& value : *values) {
      std::string label = path.back() + "=" + Label(value);
      const toml::table* layer = &MakeLayer(*view_->document, path, value);
      layers.emplace_back(
          std::move(label),
          Settings(std::make_shared<View>(View{view_->document, {layer}, layer, {}})));
    }
    for (const auto& [label, lower] : std::exchange(points, {})) {
      for (const auto& [more, layer] : layers) {
        points.emplace_back(label.empty() ? more : Join({label, more}, " "), lower.Under(layer));
      }
    }
  }
  return points;
}

}  // namespace dooq
