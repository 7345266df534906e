#pragma once

#include <optional>

#include "core/result.h"

namespace dooq {

struct Assignment {
  Job job;
  std::uint64_t ticket = 0;  // New for each attempt at a job.
  std::optional<Snapshot> snapshot;
};

// Where a cycle gets its trials and leaves what comes of them: the coordinator's books, reached by
// a call in embedded mode and by a socket from an environment server.
class Ledger {
 public:
  virtual ~Ledger() = default;

  // The next trial to run, or nothing if none is left.
  virtual std::optional<Assignment> Take() = 0;

  // Hands back an unfinished trial, to be taken again later.
  virtual void Return(Job job) = 0;

  // Logs and publishes entry `index` of a trial's trajectory log.
  virtual void Publish(std::uint64_t ticket, int index, const Broadcast& entry) = 0;

  virtual void Keep(const Snapshot& snapshot) = 0;
  virtual void Finish(const TrialResult& result) = 0;

  // Reports the training episodes, summed over worlds, that this cycle has added to its unfinished
  // trials (or taken off them) since the last call. A cycle calls it many times a second. False
  // tells it to save its trials and stop.
  virtual bool Report(std::int64_t episodes) = 0;
};

}  // namespace dooq
