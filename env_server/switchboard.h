#pragma once

#include <map>
#include <vector>

#include "core/experiment.h"
#include "env_server/remote_ledger.h"

namespace dooq {

// Carries one epoch's requests to the agent processes, and their replies back. It repeats a request
// that may be lost, and drops whatever is not the awaited reply from the holder of a seat.
class Switchboard {
 public:
  // An agent may be unreachable for `grace` seconds.
  Switchboard(Hub& hub, RemoteLedger& ledger, const Experiment& experiment, const wire::Plan& plan,
              double grace);

  // Numbers the request and sends it.
  void Send(int post, wire::Request& request);
  // The reply to the post's last request. Throws ProtocolError if the wait runs out.
  const wire::Reply& Await(int post);

  // Takes one message from anyone.
  void Sort(Letter& letter);

 private:
  struct Extension {
    std::string routing_id;
    std::string key;
    std::uint64_t number = 0;
    std::string request;
    wire::Reply reply;
    bool awaited = false;
    bool connected = true;
    int malformed = 0;  // Messages since the request.
    Repeats repeats;
    Clock::time_point reached;  // When a send last found the agent connected.
    double answer_seconds = 0;  // In all.
    double answers = 0;
  };

  void Transmit(Extension& extension);
  void Chase(int post);
  void Tend();

  Hub& hub_;
  RemoteLedger& ledger_;
  const Experiment& experiment_;
  double patience_;
  double grace_;
  std::vector<Extension> extensions_;
  std::map<std::string, int, std::less<>> posts_;  // By routing id.
  std::uint64_t number_;
  Letter letter_;
  Clock::time_point tended_;
};

}  // namespace dooq
