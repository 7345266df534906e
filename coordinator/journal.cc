#include "coordinator/journal.h"

#include <fcntl.h>

#include "core/log.h"
#include "net/stored.h"

namespace dooq {

Journal::Journal(const std::filesystem::path& folder, bool writable)
    : file_(folder / "results.bin", writable ? O_RDWR | O_CREAT | O_APPEND : O_RDONLY) {
  for (std::uint64_t next = 0; const auto record = ReadRecord(file_, next); end_ = next) {
    const TrialResult result = DecodeResult(*record);
    if (offsets_.emplace(result.job, end_).second) joint_steps_ += result.joint_steps;
  }
  if (writable && end_ < file_.Size()) {
    log::Warn("results.bin is torn after {} trials; the others run again", offsets_.size());
    file_.Truncate(end_);
  }
}

void Journal::Append(const TrialResult& result) {
  if (Has(result.job)) return;
  const std::string payload = EncodeResult(result);
  const std::string record = RecordHeader(payload) + payload;
  try {
    file_.Write(record);
  } catch (const std::system_error&) {
    file_.Truncate(end_);
    throw;
  }
  offsets_.emplace(result.job, std::exchange(end_, end_ + record.size()));
  joint_steps_ += result.joint_steps;
}

TrialResult Journal::Read(Job job) const {
  std::uint64_t offset = offsets_.at(job);
  const std::optional<std::string> record = ReadRecord(file_, offset);
  if (!record) throw std::runtime_error("results.bin changed while it was read");
  return DecodeResult(*record);
}

void Journal::ForEach(const std::function<void(const TrialResult&)>& visit) const {
  for (const auto& [job, offset] : offsets_) visit(Read(job));
}

}  // namespace dooq
