#include "env_server/switchboard.h"

#include "core/error.h"
#include "core/log.h"

namespace dooq {
namespace {

constexpr int kMalformedMessages = 100;

// The coordinator names a dead agent first. The server's own limit is for one that reaches the
// coordinator but not the server.
constexpr double kSecondsAfterGrace = 15;

}  // namespace

Switchboard::Switchboard(Hub& hub, RemoteLedger& ledger, const Experiment& experiment,
                         const wire::Plan& plan, double grace)
    : hub_(hub),
      ledger_(ledger),
      experiment_(experiment),
      patience_(plan.patience_seconds()),
      grace_(grace + kSecondsAfterGrace),
      extensions_(experiment.posts.size()),
      // An epoch is random, so no number repeats one that an agent has from an earlier server.
      number_(plan.epoch()) {
  if (plan.agents_size() != std::ssize(extensions_)) {
    throw ProtocolError("the server and the coordinator count different seats");
  }
  for (int post = 0; post < plan.agents_size(); ++post) {
    extensions_[post].routing_id = plan.agents(post).routing_id();
    extensions_[post].key = plan.agents(post).key();
    posts_[plan.agents(post).routing_id()] = post;
  }
  ledger_.pulse().mutable_answer_seconds()->Resize(plan.agents_size(), 0);
}

void Switchboard::Send(int post, wire::Request& request) {
  Extension& extension = extensions_[post];
  request.set_number(extension.number = ++number_);
  request.SerializeToString(&extension.request);
  extension.awaited = true;
  extension.malformed = 0;
  extension.repeats.Start();
  extension.reached = Clock::now();
  Transmit(extension);
}

void Switchboard::Transmit(Extension& extension) {
  extension.connected = hub_.Send(extension.routing_id, extension.request);
}

const wire::Reply& Switchboard::Await(int post) {
  const Extension& extension = extensions_[post];
  while (extension.awaited) {
    // An agent that is just connecting is tried again soon.
    const Milliseconds wait = extension.connected ? Uplink::kTick : Milliseconds(2);
    if (hub_.Receive(letter_, wait)) {
      Sort(letter_);
    } else {
      Chase(post);
    }
    if (Clock::now() - tended_ >= Uplink::kTick) Tend();
  }
  return extension.reply;
}

void Switchboard::Sort(Letter& letter) {
  const auto post = posts_.find(letter.sender.to_string_view());
  if (post == posts_.end()) return;
  Extension& extension = extensions_[post->second];
  if (!extension.awaited || (!extension.key.empty() && letter.key() != extension.key)) return;
  if (!Parse(letter.body.to_string_view(), extension.reply) || extension.reply.number() == 0) {
    const std::string& name = experiment_.posts[post->second].name;
    if (extension.malformed++ == 0) log::Warn("dropped a malformed message of agent '{}'", name);
    if (extension.malformed < kMalformedMessages) return;
    throw ProtocolError(fmt::format("agent '{}' keeps sending malformed messages", name));
  }
  if (extension.reply.number() != extension.number) return;
  extension.awaited = false;
  extension.answer_seconds += extension.repeats.waited();
  ++extension.answers;
}

void Switchboard::Chase(int post) {
  Extension& extension = extensions_[post];
  if (!extension.connected || extension.repeats.Due()) Transmit(extension);
  if (extension.connected) extension.reached = Clock::now();
  const std::string& name = experiment_.posts[post].name;
  if (SecondsSince(extension.reached) > grace_) {
    throw ProtocolError(fmt::format(
        "agent '{}' has not been connected to the server for {:.0f} s; can it reach port {} of the "
        "server's machine?",
        name, grace_, hub_.address().port));
  }
  if (extension.repeats.waited() > patience_) {
    throw ProtocolError(fmt::format(
        "agent '{}' has not answered a request sent {:.0f} s ago; if it needs that long, raise "
        "--patience",
        name, extension.repeats.waited()));
  }
}

void Switchboard::Tend() {
  tended_ = Clock::now();
  for (int post = 0; post < std::ssize(extensions_); ++post) {
    const Extension& extension = extensions_[post];
    const double mean = extension.answer_seconds / std::max(1.0, extension.answers);
    const double waited = extension.awaited ? extension.repeats.waited() : 0;
    ledger_.pulse().set_answer_seconds(post, waited > 1 ? waited : mean);
    if (extension.awaited) Chase(post);
  }
  ledger_.Tend();
}

}  // namespace dooq
