#include "core/experiment_text.h"

#include <fmt/core.h>

#include <algorithm>

namespace dooq {
namespace {

using Group = std::vector<Literals*>;

// Removes from a group of tables what they all agree on, and returns it.
Literals Hoist(const Group& group) {
  Literals common = *group.front();
  for (const Literals* table : group) {
    std::erase_if(common,
                  [&](const auto& entry) { return std::ranges::count(*table, entry) == 0; });
  }
  for (Literals* table : group) {
    std::erase_if(*table, [&](const auto& entry) { return std::ranges::count(common, entry) > 0; });
  }
  return common;
}

void AddSeats(WorldRecord& record, Group& group) {
  for (Literals& seat : record.seats) group.push_back(&seat);
}

// What one world's records agree on, as the lines of a [[world]] or a [variant.in.NAME].
std::string FormatWorld(const std::vector<WorldRecord*>& records) {
  Group worlds;
  Group seats;
  std::size_t fewest = records.front()->seats.size();
  for (WorldRecord* record : records) {
    worlds.push_back(&record->world);
    AddSeats(*record, seats);
    fewest = std::min(fewest, record->seats.size());
  }
  std::string text = FormatLiterals(Hoist(worlds));
  text += FormatLiterals(Hoist(seats), "agent.");
  for (std::size_t seat = 0; seat < fewest; ++seat) {
    Group same;
    for (WorldRecord* record : records) same.push_back(&record->seats[seat]);
    text += FormatLiterals(Hoist(same), fmt::format("seat.{}.", seat));
  }
  return text;
}

}  // namespace

std::string FormatExperiment(const Experiment& experiment, const Literals& top,
                             std::vector<std::vector<WorldRecord>> records) {
  Group all;
  for (auto& variant : records) {
    for (WorldRecord& record : variant) AddSeats(record, all);
  }
  std::string text = FormatLiterals(top) + "\n[agent]\n" + FormatLiterals(Hoist(all));

  const auto name = [&](int world) { return Literal(experiment.variants[0].worlds[world].name); };
  for (int world = 0; world < experiment.CountWorlds(); ++world) {
    std::vector<WorldRecord*> same;
    same.reserve(records.size());
    for (auto& variant : records) same.push_back(&variant[world]);
    text += fmt::format("\n[[world]]\nname = {}\n{}", name(world), FormatWorld(same));
  }
  for (std::size_t variant = 0; variant < records.size(); ++variant) {
    Group seats;
    for (WorldRecord& record : records[variant]) AddSeats(record, seats);
    text += fmt::format("\n[[variant]]\nname = {}\n{}", Literal(experiment.variants[variant].name),
                        FormatLiterals(Hoist(seats), "agent."));
    for (int world = 0; world < experiment.CountWorlds(); ++world) {
      const std::string rest = FormatWorld({&records[variant][world]});
      if (!rest.empty()) text += fmt::format("[variant.in.{}]\n{}", name(world), rest);
    }
  }
  return text;
}

}  // namespace dooq
