#pragma once

#include <map>
#include <optional>

#include "core/trajectory.h"
#include "net/uplink.h"

namespace dooq {

// An agent's copy of the trajectory logs of its trials. Entries come by pub-sub, which may lose or
// delay them, so one that is due and missing is fetched from the coordinator.
class Subscription {
 public:
  Subscription(Network& network, Uplink& uplink) : network_(network), uplink_(uplink) {}

  // Connects to the bus, if the coordinator has named a new port.
  void Tune();

  void Follow(std::uint64_t ticket) { logs_[ticket]; }
  void Drop(std::uint64_t ticket) { logs_.erase(ticket); }

  // Waits for one of the `due` entries. Null if the run has given up the trial.
  const Broadcast* Await(std::uint64_t ticket, int index, int due);

 private:
  void Keep(const wire::Publication& publication);
  bool Fetch(std::uint64_t ticket, int first, int end);

  Network& network_;
  Uplink& uplink_;
  std::optional<Line> bus_;
  std::map<std::uint64_t, std::map<int, Broadcast>> logs_;
};

}  // namespace dooq
