#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <zmq.hpp>

#include "net/address.h"
#include "net/keys.h"

// ZeroMQ with dooq's options and security. docs/architecture.md gives the reasons.
namespace dooq {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::milliseconds;

inline double SecondsSince(Clock::time_point then) {
  return std::chrono::duration<double>(Clock::now() - then).count();
}

// A larger frame makes its receiver drop the connection.
inline constexpr std::size_t kMessageBytes = 64 << 20;
// Saved states and results travel in parts of this size.
inline constexpr std::size_t kChunkBytes = 1 << 20;

// A process's sockets and keys. It outlives the sockets.
class Network {
 public:
  // A host, which is the coordinator or the server, may listen and connects with the host's key.
  Network(Keys keys, bool host);
  ~Network();

  // Both throw InputError for an address that needs keys, or that cannot be used.
  zmq::socket_t Listen(zmq::socket_type type, Address& address);
  zmq::socket_t Open(zmq::socket_type type, const Address& address);

  [[nodiscard]] zmq::context_t& context() { return context_; }
  [[nodiscard]] const Keys& keys() const { return keys_; }

 private:
  class Doorman;

  zmq::socket_t Make(zmq::socket_type type, const Address& address);

  Keys keys_;
  bool host_;
  std::string routing_id_;
  zmq::context_t context_;
  std::unique_ptr<Doorman> doorman_;
};

// One frame that a Hub received.
struct Letter {
  zmq::message_t sender;  // A routing id.
  zmq::message_t body;

  // The sender's public key, or "" where there are no keys.
  [[nodiscard]] std::string_view key();
  [[nodiscard]] std::string host();
};

// A listening socket that talks to many peers. It never blocks on a send.
class Hub {
 public:
  Hub(Network& network, Address address);

  // False if the peer is not connected.
  bool Send(std::string_view routing_id, std::string_view bytes);
  // Waits up to `wait`. A message of several frames comes with an empty body.
  bool Receive(Letter& letter, Milliseconds wait);

  // With the port that it got.
  [[nodiscard]] const Address& address() const { return address_; }
  [[nodiscard]] int descriptor() const { return socket_.get(zmq::sockopt::fd); }

 private:
  Address address_;
  zmq::socket_t socket_;
  Milliseconds wait_{-1};
};

// A socket that connects to one peer, and reconnects by itself.
class Line {
 public:
  enum class Kind { kDealer, kSubscriber };

  Line(Network& network, Address address, Kind kind = Kind::kDealer);
  ~Line();

  // Drops the message if too many are queued.
  void Send(std::string_view bytes);
  // Waits up to `wait`. The bytes last until the next call.
  std::optional<std::string_view> Receive(Milliseconds wait);

  // Why the peer turns this socket away, or "" if it is not known to.
  std::string Rejection();

  [[nodiscard]] const Address& address() const { return address_; }

 private:
  Address address_;
  bool keyed_;
  zmq::socket_t socket_;
  zmq::socket_t events_;
  zmq::message_t received_;
  Milliseconds wait_{-1};
  int failed_handshakes_ = 0;
};

// Never waits. False if the socket's queue is full.
bool SendFrame(zmq::socket_t& socket, std::string_view bytes, zmq::send_flags flags = {});

template <typename Message>
bool Parse(std::string_view bytes, Message& message) {
  return message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

}  // namespace dooq
