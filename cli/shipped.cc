#include "cli/shipped.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"

namespace dooq {

namespace fs = std::filesystem;

fs::path ShippedFolder() {
  const fs::path home = fs::read_symlink("/proc/self/exe").parent_path();
  const fs::path folder = "share/dooq/experiments";
  return fs::weakly_canonical(fs::exists(home / folder) ? home / folder : home / ".." / folder);
}

Names ShippedNames() {
  Names names;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(ShippedFolder(), absent)) {
    if (entry.path().extension() == ".toml") names.push_back(entry.path().stem());
  }
  std::ranges::sort(names);
  return names;
}

fs::path FindExperiment(const std::string& text) {
  std::error_code unreadable;
  // A run's folder often has the name of its experiment, and must not hide it.
  for (const std::string& path : {text, text + ".toml"}) {
    if (fs::exists(path, unreadable) && !fs::is_directory(path, unreadable)) return path;
  }
  std::string name = Lower(text);
  if (name.ends_with(".toml")) name.resize(name.rfind('.'));
  const Names names = ShippedNames();
  if (std::ranges::count(names, name) > 0) return ShippedFolder() / (name + ".toml");
  if (fs::is_directory(text, unreadable)) {
    throw InputError(fmt::format("{} is a folder; name an experiment file", text));
  }
  if (text.find('/') != std::string::npos || names.empty()) return text;
  throw InputError(
      fmt::format("{} is neither a file nor a shipped experiment; {}", text, Suggest(name, names)));
}

}  // namespace dooq
