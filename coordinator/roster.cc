#include "coordinator/roster.h"

#include <fmt/core.h>
#include <unistd.h>

#include "core/error.h"
#include "core/version.h"

namespace dooq {
namespace {

// What a stranger sent, made fit for a line of the log.
std::string Excerpt(const std::string& text) {
  std::string excerpt = text.substr(0, 250);
  std::ranges::replace_if(
      excerpt, [](unsigned char c) { return std::iscntrl(c) != 0; }, '?');
  return excerpt;
}

}  // namespace

Roster::Roster(const Experiment& experiment, std::string run, std::string host_key)
    : run_(std::move(run)), host_key_(std::move(host_key)) {
  for (const Post& post : experiment.posts) {
    members_.push_back({post.name, fmt::format("agent '{}'", post.name), post.external});
  }
  members_.push_back({.name = "env-server", .title = "the env server", .key = host_key_});
}

Member& Roster::Choose(const wire::Hello& hello, const std::string& routing_id,
                       std::string_view key) {
  CheckOrigin(hello);
  constexpr std::size_t kShortestId = 16;
  if (routing_id.size() < kShortestId) {
    throw InputError("its socket needs a random routing id of at least 16 bytes");
  }
  for (Member& member : members_) {
    if (member.routing_id != routing_id) continue;
    if (member.key != key) throw InputError("its routing id belongs to another key");
    return member;
  }
  if (hello.program() != wire::Hello::PROGRAM_DOOQ_SERVER) return ChooseSeat(hello, key);
  if (const std::string cause = Objection(server(), hello, key); !cause.empty()) {
    throw InputError("the place of the env server " + cause);
  }
  return server();
}

void Roster::CheckOrigin(const wire::Hello& hello) const {
  if (hello.protocol() != kProtocolVersion) {
    throw InputError(fmt::format("it speaks protocol version {}, and dooq {} speaks version {}",
                                 hello.protocol(), kVersion, kProtocolVersion));
  }
  if (!hello.run().empty() && hello.run() != run_) {
    throw InputError(
        fmt::format("it has the run id {}, and this run has {}", Excerpt(hello.run()), run_));
  }
  if (host_key_.empty() && (!hello.has_user() || hello.user() != getuid())) {
    throw InputError(
        fmt::format("without keys only processes of user {} may join, and this one is of {}",
                    getuid(), hello.has_user() ? std::to_string(hello.user()) : "no stated user"));
  }
}

Member& Roster::ChooseSeat(const wire::Hello& hello, std::string_view key) {
  const std::span seats(members_.data(), members_.size() - 1);
  if (!hello.seat().empty()) {
    Names names;
    for (Member& member : seats) {
      names.push_back(member.name);
      if (member.name != hello.seat()) continue;
      const std::string cause = Objection(member, hello, key);
      if (cause.empty()) return member;
      throw InputError(fmt::format("seat '{}' {}", member.name, cause));
    }
    const std::string seat = Excerpt(hello.seat());
    throw InputError(fmt::format("there is no seat '{}'; {}", seat, Suggest(seat, names)));
  }
  for (const bool external : {false, true}) {
    for (Member& member : seats) {
      if (member.external == external && Objection(member, hello, key).empty()) return member;
    }
  }
  const auto external = std::ranges::count_if(seats, &Member::external);
  if (hello.program() == wire::Hello::PROGRAM_CUSTOM) {
    throw InputError(fmt::format(
        "no seat is free for a custom agent: the experiment has {} with learner = \"external\"",
        external));
  }
  throw InputError(fmt::format("every seat is taken: the experiment needs exactly {} agent{}",
                               seats.size(), seats.size() == 1 ? "" : "s"));
}

std::string Roster::Objection(const Member& member, const wire::Hello& hello,
                              std::string_view key) const {
  if (!member.missed) return "is taken, by a process at " + member.host;
  if (!member.key.empty() && member.key != key) return "is taken: it belongs to another key";
  if (member.launched && hello.run() != run_) return "is kept for a process that the run starts";
  if (hello.program() == wire::Hello::PROGRAM_CUSTOM && !member.external) {
    return "has a built-in learner; a custom agent needs learner = \"external\"";
  }
  return "";
}

Member* Roster::Find(std::string_view routing_id, std::string_view key) {
  const auto found = std::ranges::find(members_, routing_id, &Member::routing_id);
  return found != members_.end() && found->key == key ? &*found : nullptr;
}

bool Roster::complete() const {
  return std::ranges::none_of(members_, [](const Member& m) { return m.missed.has_value(); });
}

std::string Roster::DescribeAwaited() const {
  Names awaited;
  for (const Member& member : members_) {
    if (member.missed) awaited.push_back(member.title);
  }
  const std::size_t agents = members_.size() - 1;
  return fmt::format("{} ({} of the {} agents that the experiment needs are here)", Join(awaited),
                     agents - awaited.size() + (members_.back().missed ? 1 : 0), agents);
}

}  // namespace dooq
