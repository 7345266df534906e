#pragma once

#include "core/ledger.h"
#include "dooq/host.pb.h"
#include "net/uplink.h"

namespace dooq {

// Thrown out of the cycle when the run goes back to its checkpoints.
struct Rollback {};

// When to send a message again. The pause doubles, so that repeats cannot crowd a slow link.
class Repeats {
 public:
  void Start() { *this = {}; }
  bool Due();
  [[nodiscard]] double waited() const { return SecondsSince(start_); }

 private:
  Clock::time_point start_ = Clock::now();
  double next_ = 0.5;
};

// The server's side of its line to the coordinator: the plan that it gets, and the ledger's calls.
class RemoteLedger final : public Ledger {
 public:
  // `advertised` is where agents reach the server.
  RemoteLedger(Uplink& uplink, const Address& advertised);

  // Waits for an epoch that this server has not run, and enters it.
  wire::Plan AwaitPlan();
  // Tells the coordinator why the cycle of this epoch is over.
  void End(wire::End::Outcome outcome, const std::string& cause);

  // Reads what the coordinator has sent, and sends a pulse when one is due. Throws Rollback.
  void Tend();
  // What the next pulse says.
  [[nodiscard]] wire::Pulse& pulse() { return *pulse_.mutable_pulse(); }

  std::optional<Assignment> Take() override;
  void Return(Job job) override;
  void Publish(std::uint64_t ticket, int index, const Broadcast& entry) override;
  void Keep(const Snapshot& snapshot) override;
  void Finish(const TrialResult& result) override;
  bool Report(std::int64_t episodes) override;

 private:
  void Send(const wire::ToHost& message);
  std::optional<wire::FromHost> Receive(Milliseconds wait);
  wire::Return Call(wire::Call call);
  void Upload(wire::Call call, std::string_view data);

  Uplink& uplink_;
  wire::Plan plan_;  // The latest.
  std::uint64_t epoch_ = 0;
  bool running_ = false;
  std::uint64_t number_ = 0;
  wire::ToHost pulse_;
  Clock::time_point pulsed_;
};

}  // namespace dooq
