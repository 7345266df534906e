#pragma once

#include <map>
#include <vector>

#include "core/result.h"
#include "dooq/agent.pb.h"
#include "net/socket.h"

namespace dooq {

// The trajectory logs of the trials that are out, and the socket that publishes their entries.
class Bus {
 public:
  Bus(Network& network, Address address);

  void Open(Job job, std::uint64_t ticket);
  void Close(Job job);
  void CloseAll();

  // Throws ProtocolError unless it is the next entry of an open log.
  void Publish(const wire::Publication& entry);

  // The answers to a Fetch.
  [[nodiscard]] std::vector<wire::FromCoordinator> Answer(const wire::Fetch& fetch) const;

  [[nodiscard]] int port() const { return address_.port; }

 private:
  Address address_;
  zmq::socket_t socket_;
  std::map<Job, std::uint64_t> tickets_;
  std::map<std::uint64_t, std::vector<wire::Publication>> logs_;
};

}  // namespace dooq
