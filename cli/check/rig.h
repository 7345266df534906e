#pragma once

#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>

#include "core/experiment.h"
#include "dooq/agent.pb.h"
#include "net/child.h"
#include "net/socket.h"

namespace dooq {

// The agent broke the rule that is being checked.
class Breach : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The agent to check, and the seat that it is offered.
struct Candidate {
  Names command;
  Experiment experiment;
  int post = 0;
  double wait_seconds = 0;  // For anything that the agent must do.
};

// One process of the agent, and a stand-in for the coordinator and the server that does only what
// a check tells it to. Every wait throws Breach if it runs out or the process ends.
class Rig {
 public:
  static constexpr std::string_view kRun = "check-agent";

  explicit Rig(const Candidate& candidate, const Keys& keys = {});

  // The next Hello, which gets no answer.
  const wire::Hello& AwaitHello();
  // Welcomes the agent, and from then on sends heartbeats and answers Hello and Fetch.
  void Welcome(double grace_seconds = 600);
  void FallSilent() { welcome_.reset(); }
  void Dismiss(wire::End::Outcome outcome);
  Exit AwaitExit(double more_seconds = 0);

  void MoveServer();
  // Numbers a request, and sends it as soon as the agent is connected.
  void Send(wire::Request& request);
  // Sends the last request again.
  void Repeat();
  wire::Reply AwaitReply();
  // False if the reply comes first.
  bool AwaitFetch();

  // Adds to the log that answers a Fetch. Without a log, Gone answers it.
  void Log(const wire::Publication& entry) { logs_[entry.ticket()].push_back(entry); }
  void Publish(const wire::Publication& entry) { SendFrame(bus_, entry.SerializeAsString()); }
  // Whether the agent has subscribed to the bus, or does so within a second.
  bool Subscribes();

  [[nodiscard]] const Candidate& candidate() const { return candidate_; }
  [[nodiscard]] const wire::Hello& hello() const { return hello_; }
  [[nodiscard]] const std::string& routing_id() const { return routing_id_; }
  [[nodiscard]] int fetches() const { return fetches_; }

 private:
  bool Wait(double seconds, const std::function<bool()>& done);
  void Await(std::string_view what, const std::function<bool()>& done);
  void Pump();
  void ReadAsCoordinator(const Letter& letter);
  void ReadAsServer(const Letter& letter);
  void Beat();
  void Tell(const wire::FromCoordinator& message);

  const Candidate& candidate_;
  Network network_;
  Hub coordinator_;
  std::unique_ptr<Hub> server_;
  Address bus_address_{.port = 0};
  zmq::socket_t bus_;
  Child child_;

  wire::Hello hello_;
  std::string routing_id_;
  int hellos_ = 0;
  int fetches_ = 0;
  bool subscribed_ = false;
  std::optional<wire::FromCoordinator> welcome_;
  Clock::time_point beaten_;
  std::map<std::uint64_t, std::vector<wire::Publication>> logs_;
  std::uint64_t number_ = 0x9000'0000'0000'0000;  // A real server's numbers use all 64 bits too.
  std::string request_;
  std::optional<wire::Reply> reply_;
};

}  // namespace dooq
