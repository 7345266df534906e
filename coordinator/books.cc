#include "coordinator/books.h"

#include <fmt/core.h>
#include <sodium.h>

#include "coordinator/snapshot_file.h"

namespace dooq {

Books::Books(const Experiment& experiment, Shard shard, const std::filesystem::path& folder)
    : experiment_(experiment),
      shard_(shard),
      checkpoints_(folder / "checkpoints"),
      jobs_(shard.CountJobs(experiment)),
      journal_(folder, true),
      // Tickets differ from those of an earlier coordinator, whose agents may still be there.
      tickets_(std::uint64_t{randombytes_random()} << 31),
      finished_(journal_.size()) {}

std::optional<Job> Books::NextJob() {
  if (!returned_.empty()) return returned_.extract(returned_.begin()).value();
  const auto variants = std::ssize(experiment_.variants);
  while (next_ < jobs_) {
    const Job job{static_cast<int>(next_ % variants),
                  static_cast<int>(next_ / variants * shard_.count + shard_.index)};
    ++next_;
    if (!journal_.Has(job)) return job;
  }
  return std::nullopt;
}

std::optional<Assignment> Books::Take() {
  std::unique_lock lock(mutex_);
  const std::optional<Job> job = stopping_ ? std::nullopt : NextJob();
  if (!job) return std::nullopt;
  out_.insert(*job);
  const std::uint64_t ticket = ++tickets_;
  lock.unlock();
  return Assignment{*job, ticket, ReadSnapshot(CheckpointOf(*job), *job)};
}

void Books::Return(Job job) {
  const std::lock_guard lock(mutex_);
  returned_.insert(out_.extract(job));
}

void Books::Recall() {
  const std::lock_guard lock(mutex_);
  returned_.merge(out_);
  episodes_ = 0;
}

bool Books::IsOut(Job job) const {
  const std::lock_guard lock(mutex_);
  return out_.contains(job);
}

void Books::Keep(const Snapshot& snapshot) {
  const std::filesystem::path file = snapshot.final
                                         ? PolicyFile(checkpoints_.parent_path(), snapshot.job)
                                         : CheckpointOf(snapshot.job);
  std::filesystem::create_directories(file.parent_path());
  WriteSnapshot(file, snapshot);
}

void Books::Finish(const TrialResult& result) {
  const std::lock_guard lock(mutex_);
  journal_.Append(result);
  out_.erase(result.job);
  finished_ = journal_.size();
  if (const auto checkpoint = CheckpointOf(result.job); std::filesystem::exists(checkpoint)) {
    journal_.Sync();
    std::filesystem::remove(checkpoint);
  }
}

bool Books::Report(std::int64_t episodes) {
  episodes_ += episodes;
  return !stopping_;
}

double Books::Progress() const {
  const double per_job = 1.0 * experiment_.episodes * experiment_.CountWorlds();
  const double done = static_cast<double>(finished_) + static_cast<double>(episodes_) / per_job;
  return complete() ? 1 : std::min(1.0, done / static_cast<double>(jobs_));
}

std::filesystem::path Books::CheckpointOf(Job job) const {
  return checkpoints_ / fmt::format("{}-{}.bin", job.variant, job.trial);
}

}  // namespace dooq
