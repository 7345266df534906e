#pragma once

// The inside of Settings, shared by the files that implement it.

#include <toml++/toml.h>

#include <list>
#include <set>

#include "core/settings.h"

namespace dooq {

struct SettingsDocument {
  toml::table root;
  std::list<toml::table> swept;  // A layer for each value of each sweep.
  FileReader reader;
  std::set<const toml::node*> read;
  std::set<const toml::node*> free;            // Tables whose keys need no reader.
  std::map<const toml::node*, Names> offered;  // The keys that readers asked of each table.
  std::map<std::string, std::string> attachments;
};

struct Settings::View {
  std::shared_ptr<SettingsDocument> document;
  std::vector<const toml::table*> layers;  // The uppermost last.
  const toml::node* place = nullptr;       // Where to point when there is no layer.
  Literals record;

  // The values of a key in all layers, which now count as read.
  [[nodiscard]] std::vector<const toml::node*> Take(std::string_view key) const;
};

// Throws InputError with the line, the column and the likely cause.
toml::table ParseToml(std::string_view text, const std::string& name);

[[noreturn]] void RefuseAt(const toml::node& node, std::string_view cause);
std::string Literal(const toml::node& node);

}  // namespace dooq
