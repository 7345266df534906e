#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/text.h"

namespace dooq {

struct File {
  std::string name;  // As messages should show it.
  std::string bytes;
};

// Opens a file that an experiment names. Throws InputError.
using FileReader = std::function<File(const std::string& path)>;

// Keys with their values as TOML literals.
using Literals = std::vector<std::pair<std::string, std::string>>;

// One table of a TOML document, or several laid over each other. Each read checks the value in
// every layer, returns the uppermost or the fallback, and records what it returned. A wrong value
// throws an InputError that names the file, the line and the cause. Copies share their record.
class Settings {
 public:
  static Settings Parse(const File& file, FileReader reader = {});

  // Edits the document by a dotted `KEY=VALUE`. After an array of tables, a part of the key picks
  // the table of that name; without one, the edit goes to all. `origin` names the edit in errors.
  void Assign(std::string_view assignment, const std::string& origin);

  // These settings with those of `upper` on top, and an empty record.
  [[nodiscard]] Settings Under(const Settings& upper) const;

  // No layers at all, so that every read gives its fallback.
  [[nodiscard]] Settings Blank() const;

  // The tables of this key in all layers. It is empty if there are none.
  Settings Table(std::string_view key);
  // The array of tables of this key in the uppermost layer that has one.
  std::vector<Settings> Tables(std::string_view key, int limit);
  // The table of this key maps dotted keys to lists of values. Returns these settings once for each
  // combination of values, with those on top and a label such as "gamma=0.9".
  std::vector<std::pair<std::string, Settings>> Sweep(std::string_view key, int limit);
  // The keys of all layers.
  [[nodiscard]] Names Keys() const;
  [[nodiscard]] bool Has(std::string_view key) const;

  std::int64_t Integer64(std::string_view key, std::int64_t fallback, std::int64_t min,
                         std::int64_t max);
  int Integer(std::string_view key, int fallback, int min, int max);
  double Number(std::string_view key, double fallback, double min, double max);
  std::optional<double> OptionalNumber(std::string_view key, std::optional<double> fallback,
                                       double min, double max);
  bool Flag(std::string_view key, bool fallback);
  // Without a fallback, the key is required.
  std::string Text(std::string_view key, const std::optional<std::string>& fallback = {});
  Names Texts(std::string_view key, const Names& fallback);
  // Choices match in any letter case, and come back as `choices` spells them.
  std::string Choice(std::string_view key, const std::optional<std::string>& fallback,
                     const Names& choices);
  Names Choices(std::string_view key, const Names& fallback, const Names& choices);
  // A list of pairs of integers, such as cells.
  using Pairs = std::vector<std::pair<int, int>>;
  Pairs IntegerPairs(std::string_view key, const Pairs& fallback);
  // Accepts any table under this key, merges the layers key by key, and returns it as TOML lines.
  std::string FreeTable(std::string_view key);
  // Reads the file that a required key names, and keeps a copy for the run's folder.
  File Attachment(std::string_view key);
  // Reads a file, relative to the document, of which the run needs no copy.
  [[nodiscard]] File Open(std::string_view key, const std::string& path) const;

  // Sets what the record holds for a key.
  void Record(std::string_view key, std::string literal);
  void Forget(std::string_view key);
  [[nodiscard]] const Literals& record() const;
  // The attachments of the whole document, by the relative path that the record gives them.
  [[nodiscard]] const std::map<std::string, std::string>& attachments() const;

  // Throws an InputError at this key, or at the table if it lacks the key.
  [[noreturn]] void Refuse(std::string_view key, std::string_view cause) const;
  // Throws for the first key in the whole document that nothing has read.
  void RefuseUnknownKeys() const;

  struct View;

 private:
  explicit Settings(std::shared_ptr<View> view) : view_(std::move(view)) {}

  std::shared_ptr<View> view_;
};

std::string Literal(std::string_view text);
std::string Literal(const Names& texts);
// "key = literal" lines, with `prefix` before each key.
std::string FormatLiterals(const Literals& literals, std::string_view prefix = "");
// "{ key = literal, ... }".
std::string InlineTable(const Literals& literals);

}  // namespace dooq
