#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "coordinator/journal.h"
#include "coordinator/report/findings.h"
#include "core/experiment.h"

namespace dooq {

// A user's text as a cell: quoted where needed, and with an apostrophe before anything that a
// spreadsheet would take for a formula.
std::string CsvText(std::string_view text);

// Writes training.csv, evaluation.csv, trials.csv and trajectories.csv.
void WriteCsvFiles(const std::filesystem::path& folder, const Experiment& experiment,
                   const Journal& journal);

// Writes summary.csv and comparisons.csv.
void WriteStatistics(const std::filesystem::path& folder, const Findings& findings);

}  // namespace dooq
