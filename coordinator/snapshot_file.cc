#include "coordinator/snapshot_file.h"

#include <fcntl.h>

#include "core/files.h"
#include "core/log.h"

namespace dooq {
namespace {

// The first record, which lets a reader notice missing records or the file of another trial.
struct Contents {
  Job job;
  std::uint64_t agents = 0;
};

}  // namespace

std::filesystem::path PolicyFile(const std::filesystem::path& folder, Job job) {
  return folder / "policies" / fmt::format("{}-{}.bin", job.variant, job.trial);
}

void WriteSnapshot(const std::filesystem::path& path, const Snapshot& snapshot) {
  WholeFile file(path);
  const auto write = [&](std::string_view payload) {
    file.Write(RecordHeader(payload));
    file.Write(payload);
  };
  Contents contents{snapshot.job, snapshot.agents.size()};
  write(Archive::Save(contents));
  write(snapshot.server);
  for (const std::string& agent : snapshot.agents) write(agent);
  file.Commit();
}

std::optional<Snapshot> ReadSnapshot(const std::filesystem::path& path, Job job) {
  if (!std::filesystem::exists(path)) return std::nullopt;
  const Descriptor file(path, O_RDONLY);
  std::vector<std::string> records;
  for (std::uint64_t offset = 0; auto record = ReadRecord(file, offset);) {
    records.push_back(std::move(*record));
  }
  Contents contents;
  if (!records.empty()) Archive::Load(records[0], contents);
  if (contents.job != job || records.size() != contents.agents + 2) {
    log::Warn("{} is damaged and is not used", path.string());
    return std::nullopt;
  }
  return Snapshot{job,
                  std::move(records[1]),
                  {std::move_iterator(records.begin() + 2), std::move_iterator(records.end())}};
}

}  // namespace dooq
