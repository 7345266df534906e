#pragma once

#include <atomic>
#include <mutex>
#include <set>

#include "coordinator/journal.h"
#include "coordinator/run_folder.h"
#include "core/ledger.h"

namespace dooq {

// The ledger of a run, kept in its folder: which trials are finished, saved or out with a cycle.
// Threads may share it.
class Books final : public Ledger {
 public:
  Books(const Experiment& experiment, Shard shard, const std::filesystem::path& folder);

  std::optional<Assignment> Take() override;
  void Return(Job job) override;
  // The log of an embedded trial needs no carrier. It reaches the folder with the result.
  void Publish(std::uint64_t /*ticket*/, int /*index*/, const Broadcast& /*entry*/) override {}
  void Keep(const Snapshot& snapshot) override;
  void Finish(const TrialResult& result) override;
  bool Report(std::int64_t episodes) override;

  // Takes back every trial that is out, to go on from its last checkpoint.
  void Recall();
  // Makes every cycle save its trials and stop.
  void Stop() { stopping_ = true; }

  [[nodiscard]] const Experiment& experiment() const { return experiment_; }
  [[nodiscard]] bool stopping() const { return stopping_; }
  [[nodiscard]] bool IsOut(Job job) const;
  [[nodiscard]] std::int64_t CountJobs() const { return jobs_; }
  [[nodiscard]] std::int64_t CountFinished() const { return finished_; }
  [[nodiscard]] bool complete() const { return finished_ == jobs_; }
  // The share of all training episodes that is done, from 0 to 1.
  [[nodiscard]] double Progress() const;
  // Only while no cycle runs.
  [[nodiscard]] const Journal& journal() const { return journal_; }

 private:
  std::optional<Job> NextJob();
  [[nodiscard]] std::filesystem::path CheckpointOf(Job job) const;

  const Experiment& experiment_;
  Shard shard_;
  std::filesystem::path checkpoints_;
  std::int64_t jobs_;

  mutable std::mutex mutex_;
  Journal journal_;
  std::int64_t next_ = 0;  // Jobs go out trial by trial, so an unfinished run has paired results.
  std::set<Job> returned_;
  std::set<Job> out_;
  std::uint64_t tickets_;
  std::atomic<std::int64_t> finished_;
  std::atomic<std::int64_t> episodes_ = 0;  // Of unfinished trials.
  std::atomic<bool> stopping_ = false;
};

}  // namespace dooq
