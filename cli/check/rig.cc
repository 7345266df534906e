#include "cli/check/rig.h"

#include <fmt/core.h>

#include "net/briefs.h"

namespace dooq {

Rig::Rig(const Candidate& candidate, const Keys& keys)
    : candidate_(candidate),
      network_(keys, true),
      coordinator_(network_, {.port = 0}),
      server_(std::make_unique<Hub>(network_, Address{.port = 0})),
      bus_(network_.Listen(zmq::socket_type::xpub, bus_address_)),
      child_({.command = candidate.command,
              .variables = {{"DOOQ_COORDINATOR", coordinator_.address().Format()},
                            {"DOOQ_KEYS", keys.folder()},
                            {"DOOQ_RUN", std::string(kRun)},
                            {"DOOQ_SEAT", candidate.experiment.posts[candidate.post].name}}}) {}

const wire::Hello& Rig::AwaitHello() {
  Await("send a Hello", [this, before = hellos_] { return hellos_ > before; });
  return hello_;
}

void Rig::Welcome(double grace_seconds) {
  if (hellos_ == 0) AwaitHello();
  wire::Welcome& welcome = *welcome_.emplace().mutable_welcome();
  welcome.set_run(std::string(kRun));
  welcome.set_grace_seconds(grace_seconds);
  Encode(candidate_.experiment.posts[candidate_.post], welcome);
  Tell(*welcome_);
  Beat();
}

void Rig::Dismiss(wire::End::Outcome outcome) {
  wire::FromCoordinator message;
  message.mutable_end()->set_outcome(outcome);
  message.mutable_end()->set_cause("check-agent pretends that it did");
  Tell(message);
}

Exit Rig::AwaitExit(double more_seconds) {
  const double seconds = candidate_.wait_seconds + more_seconds;
  std::optional<Exit> exit;
  Wait(seconds, [&] { return (exit = child_.Poll()).has_value(); });
  if (!exit) throw Breach(fmt::format("it did not exit within {} s", seconds));
  return *exit;
}

void Rig::MoveServer() {
  // The old server goes only afterwards, so the new one has another port.
  server_ = std::make_unique<Hub>(network_, Address{.port = 0});
  Beat();
}

void Rig::Send(wire::Request& request) {
  request.set_number(++number_);
  request_ = request.SerializeAsString();
  Repeat();
}

void Rig::Repeat() {
  reply_.reset();
  Await("connect to the server with the routing id of its Hello",
        [this] { return server_->Send(routing_id_, request_); });
}

wire::Reply Rig::AwaitReply() {
  Await("answer a Request", [this] { return reply_.has_value(); });
  wire::Reply reply = reply_.value_or(wire::Reply());
  if (!reply.error().empty()) throw Breach("it failed: " + reply.error());
  return reply;
}

bool Rig::AwaitFetch() {
  const int before = fetches_;
  Await("send a Fetch", [&] { return fetches_ > before || reply_; });
  return fetches_ > before;
}

bool Rig::Subscribes() {
  return Wait(1, [this] {
    zmq::message_t subscription;
    return subscribed_ = subscribed_ || bus_.recv(subscription, zmq::recv_flags::dontwait);
  });
}

bool Rig::Wait(double seconds, const std::function<bool()>& done) {
  for (const Clock::time_point start = Clock::now(); !done(); Pump()) {
    if (SecondsSince(start) > seconds) return false;
  }
  return true;
}

void Rig::Await(std::string_view what, const std::function<bool()>& done) {
  const bool met = Wait(candidate_.wait_seconds, [&] {
    if (done()) return true;
    const std::optional<Exit> exit = child_.Poll();
    if (exit) throw Breach(fmt::format("it {} and did not {}", exit->Describe(), what));
    return false;
  });
  if (!met) throw Breach(fmt::format("it did not {} within {} s", what, candidate_.wait_seconds));
}

void Rig::Pump() {
  if (welcome_ && SecondsSince(beaten_) > 0.5) Beat();
  Letter letter;
  if (server_->Receive(letter, Milliseconds(5))) ReadAsServer(letter);
  if (coordinator_.Receive(letter, {})) ReadAsCoordinator(letter);
}

void Rig::ReadAsServer(const Letter& letter) {
  wire::Reply reply;
  if (!Parse(letter.body.to_string_view(), reply) || reply.number() != number_) {
    throw Breach("it sent the server something other than one frame with the last Request's Reply");
  }
  reply_ = std::move(reply);
}

void Rig::ReadAsCoordinator(const Letter& letter) {
  wire::ToCoordinator message;
  if (!Parse(letter.body.to_string_view(), message) || message.body_case() == 0) {
    throw Breach("it sent the coordinator something other than one frame with a ToCoordinator");
  }
  if (message.has_hello()) {
    ++hellos_;
    hello_ = message.hello();
    routing_id_ = letter.sender.to_string();
    if (welcome_) Tell(*welcome_);
    return;
  }
  ++fetches_;
  wire::FromCoordinator answer;
  const auto log = logs_.find(message.fetch().ticket());
  if (log == logs_.end()) {
    answer.mutable_gone()->set_ticket(message.fetch().ticket());
    return Tell(answer);
  }
  for (std::size_t index = message.fetch().first(); index < log->second.size(); ++index) {
    *answer.mutable_publication() = log->second[index];
    Tell(answer);
  }
}

void Rig::Beat() {
  wire::FromCoordinator message;
  message.mutable_heartbeat()->set_bus_port(bus_address_.port);
  message.mutable_heartbeat()->set_server_port(server_->address().port);
  Tell(message);
  beaten_ = Clock::now();
}

void Rig::Tell(const wire::FromCoordinator& message) {
  coordinator_.Send(routing_id_, message.SerializeAsString());
}

}  // namespace dooq
