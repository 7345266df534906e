#include "env_server/domains/maze/kinds.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/limits.h"
#include "env_server/domains/maze/map.h"

namespace dooq::maze {
namespace {

constexpr int kDeclaredKinds = 22;  // Of each sort. With the built-in ones they fit a KindSet.

int IndexOf(const std::vector<Kind>& kinds, std::string_view name) {
  return static_cast<int>(std::ranges::find(kinds, name, &Kind::name) - kinds.begin());
}

std::string ReadName(Settings& table) {
  std::string name = Lower(Trim(table.Text("name")));
  if (name.empty() || name.size() > limits::kNameBytes ||
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") != std::string::npos) {
    table.Refuse("name", fmt::format("a kind's name is 1 to {} letters, digits, '_' or '-'",
                                     limits::kNameBytes));
  }
  if (name == "agent" || name == "wall" || name == "exit" || name == "self") {
    table.Refuse("name", fmt::format("the name '{}' is taken in every maze", name));
  }
  return name;
}

char ReadSymbol(Settings& table) {
  const std::string symbol = table.Text("symbol");
  if (symbol.size() != 1 || symbol[0] <= ' ' || symbol[0] > '~' ||
      kReservedSymbols.find(symbol[0]) != std::string_view::npos) {
    table.Refuse("symbol", fmt::format("symbol must be one visible ASCII character, none of {}",
                                       kReservedSymbols));
  }
  return symbol[0];
}

KindSet ReadItems(Settings& table, std::string_view key, const std::vector<Kind>& kinds) {
  Names items;
  for (const Kind& kind : kinds) {
    if (!kind.obstacle) items.push_back(kind.name);
  }
  KindSet set = 0;
  for (const std::string& name : table.Choices(key, {}, items)) set |= Only(IndexOf(kinds, name));
  return set;
}

Kind ReadKind(Settings& table, bool obstacle, const std::vector<Kind>& kinds) {
  Kind kind{.name = ReadName(table), .symbol = ReadSymbol(table), .obstacle = obstacle};
  if (obstacle) {
    kind.needs = ReadItems(table, "needs", kinds);
    kind.kills = table.Choice("without", "bump", {"bump", "death"}) == "death";
    kind.deadly_with = ReadItems(table, "deadly_with", kinds);
  }
  return kind;
}

// Adds a declared kind. It takes the place of a built-in one with its name, and the symbol of any.
void Declare(const Settings& table, const Kind& kind, std::vector<Kind>& kinds, KindSet& declared) {
  const int index = IndexOf(kinds, kind.name);
  if ((declared & Only(index)) != 0) {
    table.Refuse("name", fmt::format("'{}' is declared twice", kind.name));
  }
  if (index == std::ssize(kinds)) kinds.push_back(kind);
  if (kinds[index].obstacle != kind.obstacle) {
    table.Refuse("name", fmt::format("'{}' is a built-in {}; choose another name", kind.name,
                                     kind.obstacle ? "item" : "obstacle"));
  }
  for (int other = 0; other < std::ssize(kinds); ++other) {
    if (kinds[other].symbol != kind.symbol) continue;
    if ((declared & Only(other)) != 0) {
      table.Refuse("symbol", fmt::format("'{}' is already the symbol of '{}'", kind.symbol,
                                         kinds[other].name));
    }
    kinds[other].symbol = 0;
  }
  kinds[index] = kind;
  declared |= Only(index);
}

}  // namespace

std::vector<Kind> BuiltInKinds() {
  std::vector<Kind> kinds = {
      {"boat", 'r'},  {"shovel", 'b'},       {"key", 'k'},
      {"sword", 'm'}, {"extinguisher", 'f'}, {"petrol", 'p'},
  };
  for (char digit = '1'; digit <= '9'; ++digit) {
    kinds.push_back({fmt::format("item{}", digit), digit});
  }
  const auto item = [&](std::string_view name) { return Only(IndexOf(kinds, name)); };
  const auto add = [&](Kind kind) {
    kind.obstacle = true;
    kinds.push_back(std::move(kind));
  };
  add({.name = "river", .symbol = 'R', .needs = item("boat")});
  add({.name = "roadblock", .symbol = 'B', .needs = item("shovel")});
  add({.name = "door", .symbol = 'D', .needs = item("key")});
  add({.name = "monster", .symbol = 'M', .needs = item("sword"), .kills = true});
  add({.name = "fire",
       .symbol = 'F',
       .needs = item("extinguisher"),
       .deadly_with = item("petrol")});
  return kinds;
}

std::vector<Kind> ReadKinds(Settings& world) {
  std::vector<Kind> kinds = BuiltInKinds();
  KindSet declared = 0;
  for (const std::string_view key : {"item", "obstacle"}) {
    Names records;
    for (Settings& table : world.Tables(key, kDeclaredKinds)) {
      Declare(table, ReadKind(table, key == "obstacle", kinds), kinds, declared);
      records.push_back(InlineTable(table.record()));
    }
    if (!records.empty()) world.Record(key, "[" + Join(records) + "]");
  }
  return kinds;
}

}  // namespace dooq::maze
