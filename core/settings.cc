#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/settings_view.h"

namespace dooq {
namespace {

[[noreturn]] void Expected(const toml::node& node, std::string_view key, std::string_view what) {
  RefuseAt(node, fmt::format("{} must be {}, not {}{}", key, what,
                             node.is_string() ? "the text " : "", Literal(node).substr(0, 100)));
}

// Converts the key's value in every layer, so that a mistake shows even where it is overridden.
template <typename T, typename Convert>
T Uppermost(const Settings::View& view, std::string_view key, T value, Convert convert) {
  for (const toml::node* node : view.Take(key)) value = convert(*node);
  return value;
}

// toml++ reads 3.0 as the integer 3, as it should, but also true as 1.
std::optional<std::int64_t> AsInteger(const toml::node& node) {
  if (node.is_integer()) return node.as_integer()->get();
  const double number = node.is_floating_point() ? node.as_floating_point()->get() : 0.5;
  if (number != std::floor(number) || std::abs(number) > 0x1p53) return std::nullopt;
  return static_cast<std::int64_t>(number);
}

std::string AsText(const toml::node& node, std::string_view key) {
  if (!node.is_string()) Expected(node, key, "text in quotes");
  return node.as_string()->get();
}

std::string AsChoice(const toml::node& node, std::string_view key, const Names& choices) {
  if (!node.is_string()) Expected(node, key, "one of " + Literal(choices));
  const std::string text = AsText(node, key);
  const auto found = std::ranges::find(choices, Lower(Trim(text)), Lower);
  if (found != choices.end()) return *found;
  RefuseAt(node, fmt::format("{} cannot be '{}'; {}", key, text, Suggest(text, choices)));
}

template <typename Convert>
Names AsList(const toml::node& node, std::string_view key, Convert convert) {
  if (!node.is_array()) Expected(node, key, R"(a list such as ["a", "b"])");
  Names items;
  for (const toml::node& item : *node.as_array()) items.push_back(convert(item));
  return items;
}

std::string Required(const Settings& settings, const Settings::View& view, std::string_view key,
                     const std::optional<std::string>& value) {
  if (value) return *value;
  for (const toml::table* layer : view.layers) {
    for (const auto& [other, node] : *layer) {
      if (!view.document->read.contains(&node) &&
          !Nearest(other.str(), {std::string(key)}).empty()) {
        RefuseAt(node, fmt::format("'{}' is missing; is '{}' meant to be it?", key, other.str()));
      }
    }
  }
  settings.Refuse(key, fmt::format("'{}' is missing", key));
}

}  // namespace

std::vector<const toml::node*> Settings::View::Take(std::string_view key) const {
  std::vector<const toml::node*> nodes;
  for (const toml::table* layer : layers) {
    Names& offered = document->offered[layer];
    if (std::ranges::find(offered, key) == offered.end()) offered.emplace_back(key);
    if (const toml::node* node = layer->get(key)) {
      document->read.insert(node);
      nodes.push_back(node);
    }
  }
  return nodes;
}

Settings Settings::Under(const Settings& upper) const {
  auto view = std::make_shared<View>(View{view_->document, view_->layers, view_->place, {}});
  view->layers.insert(view->layers.end(), upper.view_->layers.begin(), upper.view_->layers.end());
  return Settings(std::move(view));
}

Settings Settings::Blank() const {
  return Settings(std::make_shared<View>(View{view_->document, {}, view_->place, {}}));
}

Settings Settings::Table(std::string_view key) {
  const toml::node* place = view_->layers.empty() ? view_->place : view_->layers.front();
  auto view = std::make_shared<View>(View{view_->document, {}, place, {}});
  for (const toml::node* node : view_->Take(key)) {
    if (!node->is_table()) Expected(*node, key, fmt::format("a table, [{}]", key));
    view->layers.push_back(node->as_table());
  }
  return Settings(std::move(view));
}

std::vector<Settings> Settings::Tables(std::string_view key, int limit) {
  std::vector<Settings> tables;
  for (const toml::node* node : view_->Take(key)) {
    const toml::array* array = node->as_array();
    if (array == nullptr || !(array->empty() || array->is_array_of_tables())) {
      RefuseAt(*node, fmt::format("{0} must be a list of tables, each headed [[{0}]]", key));
    }
    if (std::ssize(*array) > limit) {
      RefuseAt(*array->get(limit), fmt::format("more than {} [[{}]] tables", limit, key));
    }
    for (const Settings& lower : tables) view_->document->free.insert(lower.view_->place);
    tables.clear();
    for (const toml::node& item : *array) {
      tables.push_back(
          Settings(std::make_shared<View>(View{view_->document, {item.as_table()}, &item, {}})));
    }
  }
  return tables;
}

Names Settings::Keys() const {
  std::set<std::string> keys;
  for (const toml::table* layer : view_->layers) {
    for (const auto& [key, node] : *layer) keys.emplace(key.str());
  }
  return {keys.begin(), keys.end()};
}

bool Settings::Has(std::string_view key) const {
  return std::ranges::any_of(view_->layers, [&](auto* layer) { return layer->contains(key); });
}

std::int64_t Settings::Integer64(std::string_view key, std::int64_t fallback, std::int64_t min,
                                 std::int64_t max) {
  const std::int64_t value = Uppermost(*view_, key, fallback, [&](const toml::node& node) {
    const std::optional<std::int64_t> number = AsInteger(node);
    if (!number || *number < min || *number > max) {
      Expected(node, key, fmt::format("a whole number from {} to {}", min, max));
    }
    return *number;
  });
  Record(key, std::to_string(value));
  return value;
}

int Settings::Integer(std::string_view key, int fallback, int min, int max) {
  return static_cast<int>(Integer64(key, fallback, min, max));
}

std::optional<double> Settings::OptionalNumber(std::string_view key, std::optional<double> fallback,
                                               double min, double max) {
  const auto value = Uppermost(*view_, key, fallback, [&](const toml::node& node) {
    const double number = node.is_number() ? node.value_or(std::nan("")) : std::nan("");
    if (!(number >= min && number <= max)) {
      Expected(node, key, fmt::format("a number from {} to {}", min, max));
    }
    return number;
  });
  if (value) Record(key, Literal(toml::value<double>(*value)));
  return value;
}

double Settings::Number(std::string_view key, double fallback, double min, double max) {
  return OptionalNumber(key, fallback, min, max).value_or(fallback);
}

bool Settings::Flag(std::string_view key, bool fallback) {
  const bool value = Uppermost(*view_, key, fallback, [&](const toml::node& node) {
    if (!node.is_boolean()) Expected(node, key, "true or false");
    return node.as_boolean()->get();
  });
  Record(key, value ? "true" : "false");
  return value;
}

std::string Settings::Text(std::string_view key, const std::optional<std::string>& fallback) {
  const auto convert = [&](const toml::node& node) { return AsText(node, key); };
  std::string value = Required(*this, *view_, key, Uppermost(*view_, key, fallback, convert));
  Record(key, Literal(value));
  return value;
}

std::string Settings::Choice(std::string_view key, const std::optional<std::string>& fallback,
                             const Names& choices) {
  const auto convert = [&](const toml::node& node) { return AsChoice(node, key, choices); };
  std::string value = Required(*this, *view_, key, Uppermost(*view_, key, fallback, convert));
  Record(key, Literal(value));
  return value;
}

Names Settings::Texts(std::string_view key, const Names& fallback) {
  Names value = Uppermost(*view_, key, fallback, [&](const toml::node& node) {
    return AsList(node, key, [&](const toml::node& item) { return AsText(item, key); });
  });
  Record(key, Literal(value));
  return value;
}

Names Settings::Choices(std::string_view key, const Names& fallback, const Names& choices) {
  Names value = Uppermost(*view_, key, fallback, [&](const toml::node& node) {
    return AsList(node, key, [&](const toml::node& item) { return AsChoice(item, key, choices); });
  });
  Record(key, Literal(value));
  return value;
}

Settings::Pairs Settings::IntegerPairs(std::string_view key, const Pairs& fallback) {
  Pairs value = Uppermost(*view_, key, fallback, [&](const toml::node& node) {
    constexpr std::string_view kForm = "a list of pairs such as [[1, 0], [3, 1]]";
    if (!node.is_array()) Expected(node, key, kForm);
    Pairs pairs;
    for (const toml::node& item : *node.as_array()) {
      const toml::array* pair = item.as_array();
      if (pair == nullptr || pair->size() != 2) Expected(item, key, kForm);
      const auto part = [&](const toml::node& number) {
        const std::optional<std::int64_t> whole = AsInteger(number);
        if (!whole || !std::in_range<int>(*whole)) Expected(item, key, kForm);
        return static_cast<int>(*whole);
      };
      pairs.emplace_back(part(pair->front()), part(pair->back()));
    }
    return pairs;
  });
  Names items;
  for (const auto& [first, second] : value) items.push_back(fmt::format("[{}, {}]", first, second));
  Record(key, "[" + Join(items) + "]");
  return value;
}

std::string Settings::FreeTable(std::string_view key) {
  std::map<std::string, std::string> merged;
  const Settings tables = Table(key);
  for (const toml::table* layer : tables.view_->layers) {
    view_->document->free.insert(layer);
    for (const auto& [name, node] : *layer) merged[std::string(name.str())] = Literal(node);
  }
  const Literals literals(merged.begin(), merged.end());
  if (!literals.empty()) Record(key, InlineTable(literals));
  return FormatLiterals(literals);
}

File Settings::Open(std::string_view key, const std::string& path) const {
  try {
    return view_->document->reader(path);
  } catch (const InputError& error) {
    Refuse(key, error.what());
  }
}

File Settings::Attachment(std::string_view key) {
  const std::string path = Text(key);
  File file = Open(key, path);
  const std::string base = std::filesystem::path(path).filename().string();
  auto& attachments = view_->document->attachments;
  std::string copy = "mazes/" + base;
  for (int n = 2; attachments.try_emplace(copy, file.bytes).first->second != file.bytes; ++n) {
    copy = fmt::format("mazes/{}-{}", n, base);
  }
  Record(key, Literal(copy));
  return file;
}

void Settings::Record(std::string_view key, std::string literal) {
  Forget(key);
  view_->record.emplace_back(key, std::move(literal));
}

void Settings::Forget(std::string_view key) {
  std::erase_if(view_->record, [&](const auto& entry) { return entry.first == key; });
}

const Literals& Settings::record() const { return view_->record; }

const std::map<std::string, std::string>& Settings::attachments() const {
  return view_->document->attachments;
}

void Settings::Refuse(std::string_view key, std::string_view cause) const {
  const toml::node* place = view_->layers.empty() ? view_->place : view_->layers.front();
  for (const toml::table* layer : view_->layers) {
    if (const toml::node* node = layer->get(key)) place = node;
  }
  RefuseAt(*place, cause);
}

}  // namespace dooq
