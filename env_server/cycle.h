#pragma once

#include <chrono>
#include <memory>
#include <span>
#include <vector>

#include "core/pace.h"
#include "env_server/trial.h"

namespace dooq {

// The synchronous cycle, for every mode. It keeps its lanes filled with the ledger's trials. Each
// round it sends every post its rows, waits for all answers, and advances every lane.
class Cycle {
 public:
  // `seats` has one seat for each post of the experiment.
  Cycle(const Experiment& experiment, std::span<Seat* const> seats, Ledger& ledger,
        const Pace& pace);

  // Returns when the ledger has no more trials, or has asked for a stop and has the checkpoints.
  // Throws Interrupted if the tables of one trial outgrow the memory allowed.
  void Run();

 private:
  using Clock = std::chrono::steady_clock;

  void Round();
  [[gnu::noinline]] void Finish(int lane);
  [[gnu::noinline]] void Await(int post);
  void Fill();
  void Vacate(int lane);
  bool Tend();
  void Checkpoint();
  void Park(int lane);
  void KeepWithinMemory();
  [[nodiscard]] std::uint64_t CountTableBytes() const;

  const Experiment& experiment_;
  Ledger& ledger_;
  Pace pace_;
  std::vector<Desk> desks_;
  std::vector<std::unique_ptr<Trial>> lanes_;
  int occupied_ = 0;
  std::int64_t reported_ = 0;  // Episodes of the trials in the lanes that the ledger knows of.
  Clock::time_point last_checkpoint_ = Clock::now();
  std::chrono::duration<double> checkpoint_interval_;
};

}  // namespace dooq
