#pragma once

#include <filesystem>
#include <optional>

#include "core/result.h"

// A snapshot on disk: records for its contents, the server's state, and each agent's.
namespace dooq {

// Where the run in `folder` keeps the final snapshot of a trial.
std::filesystem::path PolicyFile(const std::filesystem::path& folder, Job job);

void WriteSnapshot(const std::filesystem::path& path, const Snapshot& snapshot);

// Nothing if the file is absent, or damaged, which is logged.
std::optional<Snapshot> ReadSnapshot(const std::filesystem::path& path, Job job);

}  // namespace dooq
