// The input is an experiment file, beside which lie the maps of tests/experiments.

#include "tests/fuzz/support.h"

void dooq::Fuzz(std::string_view input) {
  static const auto kMaps = [] {
    std::map<std::string, std::string> maps;
    for (const auto& [name, text] : ReadSample("relay.toml").used.attachments) {
      maps[std::filesystem::path(name).filename()] = text;
    }
    return maps;
  }();
  CheckReading({std::string(input), kMaps});
}
