// The input is messages to a coordinator whose run is under way. The first byte of each picks its
// sender. Only the server, which holds the host's key, may make the run fail.

#include <unistd.h>

#include "coordinator/service.h"
#include "core/version.h"
#include "tests/fuzz/support.h"
#include "tests/support/temporary_folder.h"

namespace dooq {
namespace {

enum Sender { kAgent, kStranger, kServer, kSenders };

std::string RoutingId(int sender) { return std::string(16, static_cast<char>('a' + sender)); }

// What lasts from one input to the next.
struct Site {
  Site() {
    CreateRunFolder(folder.path() / "run", experiment, {});
    for (int sender = 0; sender < kSenders; ++sender) {
      zmq::socket_t& peer =
          peers.emplace_back(network.Open(zmq::socket_type::dealer, hub.address()));
      peer.set(zmq::sockopt::routing_id, RoutingId(sender));
      peer.connect("tcp://" + hub.address().Format());
      SendFrame(peer, "");
      Letter letter;
      hub.Receive(letter, std::chrono::minutes(1));
    }
  }

  // The kernel drops a connection whose buffers stay full, and the run would then not start.
  void Drain() {
    zmq::message_t ignored;
    for (zmq::socket_t& peer : peers) {
      while (zmq_msg_recv(ignored.handle(), peer.handle(), ZMQ_DONTWAIT) >= 0) {
      }
    }
  }

  TemporaryFolder folder;
  Experiment experiment = ReadSample("one-seat.toml");
  Network network{Keys(), true};
  Hub hub{network, {.port = 0}};
  Bus bus{network, {.port = 0}};
  std::vector<zmq::socket_t> peers;
};

void Send(Service& service, int sender, std::string_view body) {
  Letter letter{zmq::message_t(RoutingId(sender)), zmq::message_t(body)};
  service.Handle(letter);
}

void SendAsServer(Service& service, const wire::ToHost& message) {
  wire::ToCoordinator envelope;
  envelope.set_host(message.SerializeAsString());
  Send(service, kServer, envelope.SerializeAsString());
}

void Seat(Service& service) {
  wire::ToCoordinator message;
  message.mutable_hello()->set_protocol(kProtocolVersion);
  message.mutable_hello()->set_user(getuid());
  Send(service, kAgent, message.SerializeAsString());
  message.mutable_hello()->set_program(wire::Hello::PROGRAM_DOOQ_SERVER);
  Send(service, kServer, message.SerializeAsString());
  wire::ToHost pulse;
  pulse.mutable_pulse()->set_port(1);
  SendAsServer(service, pulse);
}

}  // namespace

void Fuzz(std::string_view input) {
  static Site site;
  site.Drain();
  std::filesystem::remove(site.folder.path() / "run/results.bin");
  std::filesystem::remove_all(site.folder.path() / "run/checkpoints");
  Run run(site.folder.path() / "run", site.experiment);
  Service service(run, {}, site.hub, site.bus);
  Seat(service);
  const Clerk* const clerk = service.clerk();
  if (clerk == nullptr) throw std::logic_error("the run did not start");
  std::uint64_t calls = 0;
  for (const std::string& message : SplitMessages(input)) {
    if (message.empty()) continue;
    const int sender = static_cast<unsigned char>(message[0]) % kSenders;
    if (wire::ToHost inner; sender != kServer) {
      Send(service, sender, message.substr(1));
      if (service.clerk() != clerk) throw std::logic_error("a message rolled the run back");
    } else if (Parse(message.substr(1), inner)) {
      if (inner.has_call()) inner.mutable_call()->set_epoch(clerk->epoch());
      if (inner.has_call()) inner.mutable_call()->set_number(++calls);
      try {
        SendAsServer(service, inner);
      } catch (const std::runtime_error&) {
        return;
      }
    }
  }
}

}  // namespace dooq
