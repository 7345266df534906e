#include "coordinator/journal.h"

#include <fcntl.h>

#include "core/log.h"
#include "net/stored.h"

namespace dooq {

Journal::Journal(const std::filesystem::path& folder, bool writable)
    : file_(folder / "results.bin", writable ? O_RDWR | O_CREAT | O_APPEND : O_RDONLY) {
  for (std::uint64_t next = 0; const auto record = ReadRecord(file_, next); end_ = next) {
    const TrialResult result = DecodeResult(*record);
    if (!Has(result.job)) Index(result);
  }
  if (writable && end_ < file_.Size()) {
    log::Warn("results.bin is torn after {} trials; the others run again", size_);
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
  Index(result);
  end_ += record.size();
}

void Journal::Index(const TrialResult& result) {
  const auto [variant, trial] = result.job;
  if (variant >= std::ssize(offsets_)) offsets_.resize(variant + 1);
  if (trial >= std::ssize(offsets_[variant])) offsets_[variant].resize(trial + 1, kAbsent);
  offsets_[variant][trial] = end_;
  ++size_;
  joint_steps_ += result.joint_steps;
}

bool Journal::Has(Job job) const {
  return job.variant < std::ssize(offsets_) && job.trial < std::ssize(offsets_[job.variant]) &&
         offsets_[job.variant][job.trial] != kAbsent;
}

TrialResult Journal::Read(Job job) const {
  std::uint64_t offset = offsets_.at(job.variant).at(job.trial);
  const std::optional<std::string> record = ReadRecord(file_, offset);
  if (!record) throw std::runtime_error("results.bin changed while it was read");
  return DecodeResult(*record);
}

void Journal::ForEach(const std::function<void(const TrialResult&)>& visit) const {
  for (Job job; job.variant < std::ssize(offsets_); ++job.variant) {
    for (job.trial = 0; job.trial < std::ssize(offsets_[job.variant]); ++job.trial) {
      if (Has(job)) visit(Read(job));
    }
  }
}

}  // namespace dooq
