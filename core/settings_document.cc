// The document behind Settings: editing, writing, and keys that nothing has read.

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <sstream>

#include "core/error.h"
#include "core/settings_view.h"

namespace dooq {
namespace {

std::string KeyLiteral(std::string_view key) {
  const bool bare = !key.empty() && std::ranges::all_of(key, [](unsigned char letter) {
    return letter < 128 && (std::isalnum(letter) != 0 || letter == '_' || letter == '-');
  });
  return bare ? std::string(key) : Literal(key);
}

// Parses `KEY = VALUE` anew for each place that it goes to: a copied node forgets its source.
struct Edit {
  std::string_view value;
  const std::string& origin;

  [[nodiscard]] toml::table Parse(std::span<const std::string> path) const {
    Names keys;
    for (const std::string& key : path) keys.push_back(KeyLiteral(key));
    try {
      return ParseToml(fmt::format("{} = {}", Join(keys, "."), value), origin);
    } catch (const InputError&) {
      if (value.starts_with('[') || value.starts_with('{')) throw;
      // A shell has taken the quotes off a text.
      return ParseToml(fmt::format("{} = {}", Join(keys, "."), Literal(value)), origin);
    }
  }

  void Apply(toml::table& table, std::span<const std::string> path) const {
    toml::node* node = path.size() > 1 ? table.get(path[0]) : nullptr;
    if (node != nullptr && node->is_table()) return Apply(*node->as_table(), path.subspan(1));
    if (node != nullptr && node->is_array_of_tables()) {
      for (toml::node& item : *node->as_array()) {
        if (path.size() > 2 && (*item.as_table())["name"] == path[1]) {
          return Apply(*item.as_table(), path.subspan(2));
        }
      }
      for (toml::node& item : *node->as_array()) Apply(*item.as_table(), path.subspan(1));
      return;
    }
    toml::table parsed = Parse(path);
    table.insert_or_assign(path[0], std::move(*parsed.get(path[0])));
  }
};

void RefuseUnread(const SettingsDocument& document, const toml::node& node) {
  if (document.free.contains(&node)) return;
  if (const toml::array* array = node.as_array()) {
    for (const toml::node& item : *array) RefuseUnread(document, item);
  }
  if (!node.is_table()) return;
  for (const auto& [key, value] : *node.as_table()) {
    if (!document.read.contains(&value)) {
      const auto offered = document.offered.find(&node);
      RefuseAt(value, fmt::format("unknown key '{}'; {}", key.str(),
                                  offered == document.offered.end()
                                      ? "this table takes none"
                                      : Suggest(key.str(), offered->second)));
    }
    RefuseUnread(document, value);
  }
}

}  // namespace

void RefuseAt(const toml::node& node, std::string_view cause) {
  const toml::source_region& source = node.source();
  // The tables around a swept value are not in the file, but the value is.
  if (const toml::table* table = node.as_table(); !source.path && table && !table->empty()) {
    RefuseAt(table->cbegin()->second, cause);
  }
  const std::string name = source.path ? *source.path : "settings";
  if (name.starts_with("--")) throw InputError(fmt::format("{}: {}", name, cause));
  throw InputError(fmt::format("{}:{}: {}", name, source.begin.line, cause));
}

Settings Settings::Parse(const File& file, FileReader reader) {
  auto document = std::make_shared<SettingsDocument>();
  document->root = ParseToml(file.bytes, file.name);
  document->reader = std::move(reader);
  const toml::table* root = &document->root;
  return Settings(std::make_shared<View>(View{std::move(document), {root}, root, {}}));
}

void Settings::Assign(std::string_view assignment, const std::string& origin) {
  const std::size_t sign = assignment.find('=');
  if (sign == std::string_view::npos || sign == 0) {
    throw InputError(origin + ": write KEY=VALUE, such as agent.gamma=0.9");
  }
  const Names path = Split(Trim(assignment.substr(0, sign)), ".");
  Edit{Trim(assignment.substr(sign + 1)), origin}.Apply(view_->document->root, path);
}

void Settings::RefuseUnknownKeys() const {
  const SettingsDocument& document = *view_->document;
  RefuseUnread(document, document.root);
  for (const toml::table& layer : document.swept) RefuseUnread(document, layer);
}

std::string Literal(const toml::node& node) {
  if (const toml::table* table = node.as_table()) {
    Literals literals;
    for (const auto& [key, value] : *table) literals.emplace_back(key.str(), Literal(value));
    return InlineTable(literals);
  }
  if (const toml::array* array = node.as_array()) {
    Names items;
    for (const toml::node& item : *array) items.push_back(Literal(item));
    return "[" + Join(items) + "]";
  }
  if (const auto* number = node.as_floating_point()) {
    // The shortest text that reads back exactly; toml++ would write 0.95 with 17 digits.
    const std::string text = fmt::format("{}", number->get());
    return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
  }
  std::ostringstream text;
  text << toml::toml_formatter(node, toml::format_flags::allow_unicode_strings);
  return text.str();
}

std::string Literal(std::string_view text) { return Literal(toml::value<std::string>(text)); }

std::string Literal(const Names& texts) {
  Names items;
  for (const std::string& text : texts) items.push_back(Literal(text));
  return "[" + Join(items) + "]";
}

std::string FormatLiterals(const Literals& literals, std::string_view prefix) {
  std::string text;
  for (const auto& [key, literal] : literals) {
    text += fmt::format("{}{} = {}\n", prefix, KeyLiteral(key), literal);
  }
  return text;
}

std::string InlineTable(const Literals& literals) {
  Names items;
  for (const auto& [key, literal] : literals) items.push_back(KeyLiteral(key) + " = " + literal);
  return items.empty() ? "{}" : "{ " + Join(items) + " }";
}

}  // namespace dooq
