#include "coordinator/service.h"

#include "core/error.h"
#include "core/log.h"
#include "net/briefs.h"

namespace dooq {
namespace {

constexpr int kLoggedRefusals = 100;

}  // namespace

Service::Service(Run& run, Terms terms, Hub& hub, Bus& bus)
    : run_(run),
      terms_(std::move(terms)),
      hub_(hub),
      bus_(bus),
      roster_(run.experiment(), run.info().run_id,
              terms_.keys.empty() ? "" : terms_.keys.HostPublic()) {}

void Service::Handle(Letter& letter) {
  wire::ToCoordinator message;
  wire::ToHost inner;
  if (!Parse(letter.body.to_string_view(), message) || !Parse(message.host(), inner)) return;
  const std::string_view sender = letter.sender.to_string_view();
  if (message.has_hello()) return Admit(message.hello(), letter);
  if (inner.has_status_query()) return Send(sender, Status());
  const Member* member = roster_.Find(sender, letter.key());
  if (member == nullptr || end_) return;
  if (member == &roster_.server()) return HandleServer(inner);
  if (!message.has_fetch()) return;
  for (const wire::FromCoordinator& answer : bus_.Answer(message.fetch())) Send(sender, answer);
}

void Service::Admit(const wire::Hello& hello, Letter& letter) {
  const std::string sender = letter.sender.to_string();
  wire::FromCoordinator farewell;
  if (end_) {
    *farewell.mutable_end() = *end_;
    Send(sender, farewell);
    return;
  }
  // A replacement can come before the next heartbeat would show that its place is free.
  if (roster_.Find(sender, letter.key()) == nullptr) Beat();
  try {
    Member& member = roster_.Choose(hello, sender, letter.key());
    const bool stranger = member.routing_id != sender;
    if (stranger) {
      log::Write(member.launched ? log::Level::kDebug : log::Level::kInfo,
                 fmt::format("{} joined from {}", member.title, letter.host()));
      if (hello.cannot_save()) {
        log::Warn("{} cannot save, so unfinished trials start again after a fault", member.title);
      }
      if (clerk_) log::Warn("{} is replaced; going back to the last checkpoints", member.title);
      clerk_.reset();
      if (&member == &roster_.server()) pulse_.Clear();
    }
    member.routing_id = sender;
    member.key = letter.key();
    member.host = letter.host();
    member.cannot_save = hello.cannot_save();
    member.missed.reset();
    if (&member == &roster_.server()) server_heard_ = Clock::now();
    Welcome(member);
    if (stranger) Beat();
  } catch (const InputError& refusal) {
    if (++refusals_ <= kLoggedRefusals) {
      log::Warn("refused a process at {}: {}", letter.host(), refusal.what());
    }
    farewell.mutable_end()->set_outcome(wire::End::OUTCOME_REFUSED);
    farewell.mutable_end()->set_cause(refusal.what());
    Send(sender, farewell);
  }
}

void Service::Welcome(const Member& member) {
  wire::FromCoordinator message;
  wire::Welcome& welcome = *message.mutable_welcome();
  welcome.set_run(run_.info().run_id);
  welcome.set_grace_seconds(terms_.grace_seconds);
  if (&member == &roster_.server()) {
    wire::FromHost inner;
    wire::Setup& setup = *inner.mutable_setup();
    const Bundle& used = run_.experiment().used;
    setup.set_experiment(used.text);
    setup.mutable_attachments()->insert(used.attachments.begin(), used.attachments.end());
    // The server is as open as the coordinator, and has a fixed port where a firewall may need one.
    const bool closed = terms_.listen.loopback();
    setup.set_listen_host(closed ? member.host : terms_.listen.ipv6() ? "::" : "0.0.0.0");
    setup.set_listen_port(closed ? 0 : terms_.listen.Next(2).port);
    message.set_host(inner.SerializeAsString());
  } else {
    Encode(run_.experiment().posts[&member - roster_.members().data()], welcome);
  }
  Send(member.routing_id, message);
}

void Service::HandleServer(const wire::ToHost& message) {
  server_heard_ = Clock::now();
  if (message.has_pulse()) {
    const bool moved = pulse_.port() != message.pulse().port();
    pulse_ = message.pulse();
    if (clerk_) clerk_->Note(pulse_);
    if (moved) Beat();
  }
  const wire::Return* result =
      clerk_ && message.has_call() ? clerk_->Serve(message.call()) : nullptr;
  if (result == nullptr) return;
  wire::FromHost answer;
  *answer.mutable_result() = *result;
  Send(roster_.server().routing_id, answer);
}

void Service::StartIfReady() {
  if (clerk_ || !roster_.complete() || pulse_.port() == 0 || run_.books().stopping()) return;
  clerk_ = std::make_unique<Clerk>(run_.experiment(), run_.books(), bus_);
  log::Debug("everyone has joined");
}

void Service::Beat() {
  StartIfReady();
  wire::FromCoordinator message;
  wire::Heartbeat& heartbeat = *message.mutable_heartbeat();
  heartbeat.set_bus_port(bus_.port());
  heartbeat.set_stopping(run_.books().stopping());
  heartbeat.set_server_port(pulse_.port());
  // To an agent, a server that comes by loopback is wherever the coordinator is.
  const Address seen{roster_.server().host};
  const bool beside = seen.loopback() && !terms_.listen.loopback();
  heartbeat.set_server_host(!pulse_.host().empty() || beside ? pulse_.host() : seen.host);
  for (Member& member : roster_.members()) {
    if (member.routing_id.empty()) continue;
    if (&member == &roster_.server()) message.set_host(Plan().SerializeAsString());
    Mark(member, Send(member.routing_id, message));
  }
}

void Service::Mark(Member& member, bool connected) const {
  if (connected != member.missed.has_value()) return;
  member.missed = connected ? std::nullopt : std::optional(Clock::now());
  if (member.launched) return;  // The launcher tells of these.
  if (connected) return log::Info("{} is back", member.title);
  log::Warn("lost {}; waiting {} s for it or a replacement", member.title, terms_.grace_seconds);
}

wire::FromHost Service::Plan() {
  wire::FromHost message;
  wire::Plan& plan = *message.mutable_plan();
  if (!clerk_) return message;
  plan.set_epoch(clerk_->epoch());
  plan.set_lanes(terms_.pace.lanes);
  plan.set_table_bytes(terms_.pace.table_bytes);
  plan.set_checkpoint_seconds(terms_.pace.checkpoint_seconds);
  plan.set_patience_seconds(terms_.patience_seconds);
  for (const Member& member : roster_.members()) {
    if (&member == &roster_.server()) break;
    wire::Plan::Agent& agent = *plan.add_agents();
    agent.set_routing_id(member.routing_id);
    agent.set_key(member.key);
    agent.set_cannot_save(member.cannot_save);
  }
  return message;
}

wire::FromHost Service::Status() {
  wire::FromHost message;
  wire::RunStatus& status = *message.mutable_status();
  status.set_experiment(run_.experiment().name);
  status.set_run(run_.info().run_id);
  status.set_progress(run_.books().Progress());
  status.set_finished_trials(run_.books().CountFinished());
  status.set_trials(run_.books().CountJobs());
  status.set_stopping(run_.books().stopping());
  for (const Member& member : roster_.members()) {
    const int post = status.members_size();
    wire::RunStatus::Member& item = *status.add_members();
    item.set_name(member.name);
    item.set_address(member.host);
    if (member.missed) item.set_awaited_seconds(SecondsSince(*member.missed));
    if (post < pulse_.answer_seconds_size()) item.set_answer_seconds(pulse_.answer_seconds(post));
  }
  return message;
}

void Service::Dismiss(const wire::End& end) {
  end_ = end;
  wire::FromCoordinator message;
  *message.mutable_end() = end;
  for (const Member& member : roster_.members()) {
    if (!member.routing_id.empty()) Send(member.routing_id, message);
  }
}

bool Service::Send(std::string_view routing_id, const wire::FromCoordinator& message) {
  return hub_.Send(routing_id, message.SerializeAsString());
}

void Service::Send(std::string_view routing_id, const wire::FromHost& message) {
  wire::FromCoordinator envelope;
  envelope.set_host(message.SerializeAsString());
  Send(routing_id, envelope);
}

}  // namespace dooq
