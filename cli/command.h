#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/text.h"

// Commands describe themselves as data. Parsing, --help, the man page and completion all read it.
namespace dooq {

struct Parameter {
  std::string name;   // "--trials" for an option, "FILE" for an argument, "[FILE]" if optional.
  std::string value;  // What an option takes, such as "N". Empty for a flag.
  std::string help;
  bool repeats = false;
};

using Parameters = std::vector<Parameter>;
Parameters operator+(Parameters first, const Parameters& second);

// What the user typed, by the names of the parameters. Wrong values throw InputError.
class Arguments {
 public:
  explicit Arguments(std::map<std::string, Names> values) : values_(std::move(values)) {}

  [[nodiscard]] bool Has(const std::string& name) const { return !Texts(name).empty(); }
  [[nodiscard]] Names Texts(const std::string& name) const;
  [[nodiscard]] std::string Text(const std::string& name, const std::string& fallback = "") const;
  [[nodiscard]] std::string Choice(const std::string& name, const Names& choices,
                                   const std::string& fallback) const;
  [[nodiscard]] std::int64_t Integer(const std::string& name, std::int64_t fallback,
                                     std::int64_t min, std::int64_t max) const;
  [[nodiscard]] double Number(const std::string& name, double fallback, double min,
                              double max) const;

 private:
  std::map<std::string, Names> values_;
};

struct Command {
  std::string name;
  std::string summary;
  Parameters parameters;
  Names examples;
  // Returns if the command succeeded. main turns what it throws into an exit status.
  void (*run)(const Arguments& arguments) = nullptr;
};

}  // namespace dooq
