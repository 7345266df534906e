#pragma once

#include <filesystem>

namespace dooq {

// Writes report.html for the run in `folder`, finished or not, and prints its summary. A complete
// run also gets summary.csv and comparisons.csv.
void Conclude(const std::filesystem::path& folder);

}  // namespace dooq
