#pragma once

#include <memory>

#include "coordinator/clerk.h"
#include "coordinator/roster.h"
#include "coordinator/run.h"
#include "coordinator/terms.h"

namespace dooq {

// The coordinator's messages: admission, heartbeats, the ledger's calls, fetches and status.
class Service {
 public:
  Service(Run& run, Terms terms, Hub& hub, Bus& bus);

  // Takes one message from anyone. Throws only for the server's calls.
  void Handle(Letter& letter);

  // Sends everyone a heartbeat, which also shows who is no longer connected.
  void Beat();
  // Tells everyone that the run is over, and from now on any process that comes.
  void Dismiss(const wire::End& end);

  [[nodiscard]] Roster& roster() { return roster_; }
  // Null until everyone has joined, and again while a replacement is under way.
  [[nodiscard]] const Clerk* clerk() const { return clerk_.get(); }
  [[nodiscard]] Clock::time_point server_heard() const { return server_heard_; }

 private:
  void Admit(const wire::Hello& hello, Letter& letter);
  void Welcome(const Member& member);
  void HandleServer(const wire::ToHost& message);
  void StartIfReady();
  void Mark(Member& member, bool connected) const;
  [[nodiscard]] wire::FromHost Plan();
  [[nodiscard]] wire::FromHost Status();
  bool Send(std::string_view routing_id, const wire::FromCoordinator& message);
  void Send(std::string_view routing_id, const wire::FromHost& message);

  Run& run_;
  Terms terms_;
  Hub& hub_;
  Bus& bus_;
  Roster roster_;
  std::unique_ptr<Clerk> clerk_;
  wire::Pulse pulse_;  // The server's latest.
  Clock::time_point server_heard_;
  std::optional<wire::End> end_;
  int refusals_ = 0;
};

}  // namespace dooq
