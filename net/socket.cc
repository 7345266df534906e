#include "net/socket.h"

#include <sodium.h>

#include <array>
#include <set>
#include <thread>
#include <zmq_addon.hpp>

#include "core/error.h"
#include "core/log.h"
#include "core/text.h"

namespace dooq {
namespace {

namespace opt = zmq::sockopt;

// A signal interrupts ZeroMQ's calls, even those that do not wait.
template <typename Call>
auto Uninterrupted(Call call) {
  while (true) {
    try {
      return call();
    } catch (const zmq::error_t& error) {
      if (error.num() != EINTR) throw;
    }
  }
}

// `set` is the timeout that the socket has now.
bool ReceiveFrame(zmq::socket_t& socket, zmq::message_t& frame, Milliseconds wait,
                  Milliseconds& set) {
  if (wait != set) socket.set(opt::rcvtimeo, static_cast<int>((set = wait).count()));
  return Uninterrupted([&] { return socket.recv(frame); }).has_value();
}

std::string_view Metadata(zmq::message_t& message, const char* name) {
  const char* value = zmq_msg_gets(message.handle(), name);
  return value == nullptr ? "" : value;
}

}  // namespace

bool SendFrame(zmq::socket_t& socket, std::string_view bytes, zmq::send_flags flags) {
  if (bytes.size() > kMessageBytes) {
    throw ProtocolError(
        fmt::format("a message of {} bytes is over the limit of {}", bytes.size(), kMessageBytes));
  }
  return Uninterrupted(
             [&] { return socket.send(zmq::buffer(bytes), flags | zmq::send_flags::dontwait); })
      .has_value();
}

// Answers ZeroMQ's question whether to admit a key (RFC 27). Without it, CURVE admits any.
class Network::Doorman {
 public:
  Doorman(zmq::context_t& context, const Keys& keys)
      : keys_(keys), socket_(context, zmq::socket_type::rep) {
    std::ignore = keys.Admits("");  // A bad list is refused now, not at the first connection.
    socket_.bind("inproc://zeromq.zap.01");
    socket_.set(opt::linger, 0);
    socket_.set(opt::rcvtimeo, 50);
    thread_ = std::jthread([this](const std::stop_token& stop) {
      while (!stop.stop_requested()) Answer();
    });
  }

 private:
  void Answer() {
    std::vector<zmq::message_t> request;
    if (!Uninterrupted([&] { return zmq::recv_multipart(socket_, std::back_inserter(request)); })) {
      return;
    }
    std::array<char, 41> key{};
    zmq_z85_encode(key.data(), request.at(6).data<std::uint8_t>(), 32);
    const bool admitted = Admits(key.data(), request[3].to_string());
    const Names reply = {"1.0", request[1].to_string(), admitted ? "200" : "400", "", key.data()};
    for (const std::string& frame : reply) SendFrame(socket_, frame, zmq::send_flags::sndmore);
    SendFrame(socket_, "");
  }

  bool Admits(const std::string& key, const std::string& host) {
    std::string cause = "it is not in " + (keys_.folder() / "admitted").string();
    try {
      if (keys_.Admits(key)) return true;
    } catch (const InputError& error) {
      cause = error.what();
    }
    if (warned_.size() < kWarnings && warned_.insert(key).second) {
      log::Warn("refused the unknown key {} from {}: {}", key, host, cause);
    }
    return false;
  }

  static constexpr std::size_t kWarnings = 100;

  const Keys& keys_;
  zmq::socket_t socket_;
  std::set<std::string> warned_;
  std::jthread thread_;
};

Network::Network(Keys keys, bool host) : keys_(std::move(keys)), host_(host), routing_id_(17, 'd') {
  randombytes_buf(&routing_id_[1], routing_id_.size() - 1);
  if (!host || keys_.empty()) return;
  if (PublicKeyOf(keys_.HostSecret()) != keys_.HostPublic()) {
    throw InputError("host.secret and host.public in " + keys_.folder().string() + " do not match");
  }
  doorman_ = std::make_unique<Doorman>(context_, keys_);
}

Network::~Network() = default;

zmq::socket_t Network::Make(zmq::socket_type type, const Address& address) {
  keys_.Require(address);
  zmq::socket_t socket(context_, type);
  socket.set(opt::linger, 0);
  socket.set(opt::ipv6, address.ipv6());
  socket.set(opt::maxmsgsize, static_cast<std::int64_t>(kMessageBytes));
  // The kernel finds dead peers, so a process that is only slow is never taken for one.
  // ZMQ_HEARTBEAT_IVL would do the same, but can abort the process.
  socket.set(opt::tcp_maxrt, 8000);
  socket.set(opt::tcp_keepalive, 1);
  socket.set(opt::tcp_keepalive_idle, 3);
  socket.set(opt::tcp_keepalive_intvl, 1);
  return socket;
}

zmq::socket_t Network::Listen(zmq::socket_type type, Address& address) {
  zmq::socket_t socket = Make(type, address);
  if (!keys_.empty()) {
    socket.set(opt::curve_server, true);
    socket.set(opt::curve_secretkey, keys_.HostSecret());
  }
  socket.set(opt::backlog, 512);
  socket.set(opt::rcvhwm, 16);  // Bounds the memory that one peer can fill.
  // Subscribers send only subscriptions, and each byte of one costs the publisher a tree node.
  if (type == zmq::socket_type::pub) socket.set(opt::maxmsgsize, std::int64_t{1024});
  try {
    socket.bind("tcp://" + address.Format());
  } catch (const zmq::error_t& error) {
    throw InputError(
        fmt::format("cannot listen on {}: {}; give --listen a free port, and 0.0.0.0 or an IP "
                    "address of this machine",
                    address.Format(), error.what()));
  }
  address.port = Address::Parse(socket.get(opt::last_endpoint), "").port;
  return socket;
}

zmq::socket_t Network::Open(zmq::socket_type type, const Address& address) {
  zmq::socket_t socket = Make(type, address);
  if (!keys_.empty()) {
    const std::string secret = host_ ? keys_.HostSecret() : keys_.AgentSecret();
    socket.set(opt::curve_serverkey, keys_.HostPublic());
    socket.set(opt::curve_publickey, PublicKeyOf(secret));
    socket.set(opt::curve_secretkey, secret);
  }
  socket.set(opt::connect_timeout, 3000);
  if (type == zmq::socket_type::dealer) socket.set(opt::routing_id, routing_id_);
  return socket;
}

std::string_view Letter::key() { return Metadata(body, "User-Id"); }

std::string Letter::host() {
  // This is how an IPv6 socket names a peer that came by IPv4.
  constexpr std::string_view kMapped = "::ffff:";
  const std::string_view host = Metadata(body, "Peer-Address");
  return std::string(host.substr(host.starts_with(kMapped) ? kMapped.size() : 0));
}

Hub::Hub(Network& network, Address address)
    : address_(std::move(address)), socket_(network.Listen(zmq::socket_type::router, address_)) {
  socket_.set(opt::router_mandatory, true);
  socket_.set(opt::router_handover, true);
  socket_.set(opt::linger, 1000);  // For the last message of a run.
}

bool Hub::Send(std::string_view routing_id, std::string_view bytes) {
  try {
    // A peer whose queue is full is there, and misses this message.
    if (SendFrame(socket_, routing_id, zmq::send_flags::sndmore)) SendFrame(socket_, bytes);
    return true;
  } catch (const zmq::error_t& error) {
    if (error.num() != EHOSTUNREACH) throw;
    return false;
  }
}

bool Hub::Receive(Letter& letter, Milliseconds wait) {
  if (!ReceiveFrame(socket_, letter.sender, wait, wait_)) return false;
  ReceiveFrame(socket_, letter.body, wait, wait_);
  if (!letter.body.more()) return true;
  while (letter.body.more()) ReceiveFrame(socket_, letter.body, wait, wait_);
  letter.body.rebuild();
  return true;
}

Line::Line(Network& network, Address address, Kind kind)
    : address_(std::move(address)),
      keyed_(!network.keys().empty()),
      socket_(network.Open(kind == Kind::kDealer ? zmq::socket_type::dealer : zmq::socket_type::sub,
                           address_)),
      events_(network.context(), zmq::socket_type::pair) {
  if (kind == Kind::kSubscriber) socket_.set(opt::subscribe, "");
  const std::string monitor = fmt::format("inproc://events-{}", randombytes_random());
  zmq_socket_monitor(socket_.handle(), monitor.c_str(),
                     ZMQ_EVENT_HANDSHAKE_FAILED_AUTH | ZMQ_EVENT_HANDSHAKE_FAILED_PROTOCOL |
                         ZMQ_EVENT_HANDSHAKE_FAILED_NO_DETAIL);
  events_.set(opt::rcvhwm, 0);  // A full monitor would block the thread that does all I/O.
  events_.connect(monitor);
  try {
    socket_.connect("tcp://" + address_.Format());
  } catch (const zmq::error_t& error) {
    zmq_socket_monitor(socket_.handle(), nullptr, 0);
    throw InputError(fmt::format("cannot connect to {}: {}", address_.Format(), error.what()));
  }
}

Line::~Line() { zmq_socket_monitor(socket_.handle(), nullptr, 0); }

void Line::Send(std::string_view bytes) { SendFrame(socket_, bytes); }

std::optional<std::string_view> Line::Receive(Milliseconds wait) {
  if (!ReceiveFrame(socket_, received_, wait, wait_)) return std::nullopt;
  return received_.to_string_view();
}

std::string Line::Rejection() {
  Milliseconds set{-1};
  for (zmq::message_t event, endpoint; ReceiveFrame(events_, event, {}, set);) {
    ReceiveFrame(events_, endpoint, {}, set);
    if (*event.data<std::uint16_t>() == ZMQ_EVENT_HANDSHAKE_FAILED_AUTH) {
      return "this process has an unknown key, which is not in the file `admitted` there; add one "
             "with `dooq keygen DIR --agent NAME`";
    }
    // ZeroMQ does not try again after a protocol error. Other failures may be passing ones.
    const bool final = *event.data<std::uint16_t>() == ZMQ_EVENT_HANDSHAKE_FAILED_PROTOCOL;
    failed_handshakes_ += final ? 10 : 1;
  }
  if (failed_handshakes_ < 10) return "";
  return keyed_ ? "the handshake fails, so these keys are not the coordinator's, or it has none"
                : "the handshake fails, so it needs keys (--keys DIR), or is no dooq coordinator";
}

}  // namespace dooq
