#include <fmt/core.h>

#include "cli/playback.h"
#include "cli/saved_run.h"
#include "coordinator/csv.h"

namespace dooq {
namespace {

void PrintTable(int seat, const Layout& layout, const Learner& learner) {
  learner.ListTable([&](const TableRow& row) {
    const std::string state = CsvText(layout.Describe(row.state));
    for (const auto& [action, value] : row.values) {
      // Tables hold floats, whose shortest form reads better than that of the same double.
      fmt::print("{},{},{},{},{}\n", seat, state, CsvText(action), static_cast<float>(value),
                 row.policy.empty() ? "" : fmt::format("{}", action == row.policy));
    }
  });
}

void ExecuteExport(const Arguments& arguments) {
  const SavedRun run(arguments);
  const auto [job, world] = run.PickOne();
  Playback playback(run.experiment(), job, world);
  const Snapshot policies = run.ReadPolicies(job);
  playback.Cast(&policies);
  const auto tables = std::ssize(playback.players());
  const std::int64_t only = arguments.Integer("--seat", -1, 0, tables - 1);
  fmt::print("seat,state,action,value,policy\n");
  for (int seat = 0; seat < tables; ++seat) {
    if (only >= 0 && seat != only) continue;
    PrintTable(seat, playback.plan().seats[seat].brief->layout,
               playback.players()[seat]->learner());
  }
}

}  // namespace

Command ExportCommand() {
  return {"export",
          "Print a learned table as CSV",
          SavedRunParameters() + Parameters{{"--seat", "N", "Take only this seat, counted from 0"}},
          {"dooq export runs/gridworld --variant dooq --seat 0 > table.csv"},
          ExecuteExport};
}

}  // namespace dooq
