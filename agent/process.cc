#include "agent/process.h"

#include "agent/responder.h"
#include "core/error.h"
#include "core/log.h"
#include "net/briefs.h"

namespace dooq {
namespace {

// The reader of the experiment makes these checks for the seats that name a learner.
void CheckExternal(const LearnerKind& kind, const SeatBrief& brief) {
  std::string cause = kind.objection == nullptr ? "" : kind.objection(brief);
  if (kind.needs != Needs::kNothing) cause = "an external seat is told nothing of its teammates";
  if (brief.negative_rewards && !kind.takes_negative_rewards) {
    cause = "the world can pay less than zero";
  }
  if (!cause.empty()) {
    throw InputError(fmt::format("{} cannot play world '{}': {}", kind.name, brief.world, cause));
  }
}

std::vector<LearnerKind> KindsFor(const Post& post, const Repertoire& repertoire) {
  for (const auto& brief : post.briefs) {
    if (brief && brief->agent.learner == kExternal) CheckExternal(repertoire.external, *brief);
  }
  std::vector<LearnerKind> kinds = repertoire.built_in;
  kinds.push_back(repertoire.external);
  kinds.back().name = kExternal;
  return kinds;
}

Address ServerAddress(const Uplink& uplink) {
  const wire::Heartbeat& heartbeat = uplink.heartbeat();
  return {heartbeat.server_host().empty() ? uplink.coordinator().host : heartbeat.server_host(),
          static_cast<int>(heartbeat.server_port())};
}

[[noreturn]] void Play(Network& network, Uplink& uplink, const Repertoire& repertoire) {
  const Post post = Decode(uplink.welcome().welcome());
  log::SetName(fmt::format("agent '{}'", post.name));
  Subscription subscription(network, uplink);
  Responder responder(post, KindsFor(post, repertoire), subscription);
  while (true) {
    const Address address = ServerAddress(uplink);
    if (address.port == 0) {
      uplink.Receive(Uplink::kTick);
      continue;
    }
    bool warned = false;
    for (Line server(network, address); ServerAddress(uplink) == address;) {
      subscription.Tune();
      if (const std::string cause = server.Rejection();
          !cause.empty() && !std::exchange(warned, true)) {
        log::Warn("cannot reach the env server at {}: {}", address.Format(), cause);
      }
      while (!uplink.due()) {
        const std::optional<std::string_view> request = server.Receive(Uplink::kTick);
        if (const auto reply = request ? responder.Respond(*request) : std::nullopt) {
          server.Send(*reply);
        }
      }
      while (uplink.Receive({})) {
      }
    }
  }
}

}  // namespace

void PlaySeat(const Contact& contact, const Repertoire& repertoire) {
  Network network(contact.keys, false);
  wire::Hello hello;
  if (!repertoire.built_in.empty()) hello.set_program(wire::Hello::PROGRAM_DOOQ_AGENT);
  Attend(network, contact, hello, [&](Uplink& uplink) {
    // A run that starts its agents has no need to hear this from each.
    if (contact.run.empty()) {
      log::Info("took seat '{}' at {}", uplink.welcome().welcome().seat(),
                contact.coordinator.Format());
    }
    Play(network, uplink, repertoire);
  });
}

}  // namespace dooq
