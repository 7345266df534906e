#pragma once

#include <functional>
#include <optional>

#include "dooq/agent.pb.h"
#include "net/contact.h"
#include "net/socket.h"

namespace dooq {

// The line of an agent or the server to the coordinator. It joins the run, joins again after a
// silence, and ends the process's work by an exception that only Attend catches.
class Uplink {
 public:
  // A busy process looks at this line so often.
  static constexpr Milliseconds kTick{50};

  // Returns once the coordinator has welcomed this process.
  Uplink(Network& network, const Contact& contact, wire::Hello hello);

  void Send(const wire::ToCoordinator& message) { line_.Send(message.SerializeAsString()); }

  // The next message, or nothing after `wait`. It has kept what a heartbeat says.
  std::optional<wire::FromCoordinator> Receive(Milliseconds wait);

  // Whether kTick has passed since Receive last found nothing.
  [[nodiscard]] bool due() const { return Clock::now() - drained_ >= kTick; }

  [[nodiscard]] const wire::FromCoordinator& welcome() const { return welcome_; }
  [[nodiscard]] const wire::Heartbeat& heartbeat() const { return heartbeat_; }
  [[nodiscard]] const Address& coordinator() const { return line_.address(); }

 private:
  void Greet();
  void Read(const wire::FromCoordinator& message);
  void CheckSilence();
  void CheckSignal();

  Line line_;
  wire::Hello hello_;
  double patience_;  // For a silent coordinator, in seconds.
  wire::FromCoordinator welcome_;
  wire::Heartbeat heartbeat_;
  Clock::time_point heard_ = Clock::now();
  Clock::time_point greeted_;
  Clock::time_point drained_;
  std::optional<Clock::time_point> signalled_;
  bool warned_ = false;
};

// Joins a run and calls `work`, which goes on until the uplink ends it. Returns if the run is
// complete. Throws Interrupted, InputError if the process is refused, or ProtocolError.
void Attend(Network& network, const Contact& contact, const wire::Hello& hello,
            const std::function<void(Uplink&)>& work);

}  // namespace dooq
