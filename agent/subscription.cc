#include "agent/subscription.h"

#include "core/limits.h"
#include "core/log.h"
#include "net/briefs.h"

namespace dooq {
namespace {

constexpr Milliseconds kPublicationWait{20};

}  // namespace

void Subscription::Tune() {
  const Address address{uplink_.coordinator().host,
                        static_cast<int>(uplink_.heartbeat().bus_port())};
  if (address.port == 0 || (bus_ && bus_->address() == address)) return;
  bus_.emplace(network_, address, Line::Kind::kSubscriber);
}

const Broadcast* Subscription::Await(std::uint64_t ticket, int index, int due) {
  const std::map<int, Broadcast>& entries = logs_.at(ticket);
  wire::Publication publication;
  while (bus_ && !entries.contains(index)) {
    const std::optional<std::string_view> bytes = bus_->Receive(kPublicationWait);
    if (!bytes) break;
    if (Parse(*bytes, publication)) Keep(publication);
  }
  const int end = std::min(due, index + limits::kFetchedEntries);
  return entries.contains(index) || Fetch(ticket, index, end) ? &entries.at(index) : nullptr;
}

// Takes all of the answer that is due, so that the entries after the first need no wait of their
// own.
bool Subscription::Fetch(std::uint64_t ticket, int first, int end) {
  log::Debug("fetching entry {} of a trajectory log", first);
  wire::ToCoordinator query;
  query.mutable_fetch()->set_ticket(ticket);
  query.mutable_fetch()->set_first(first);
  for (Clock::time_point asked; first < end;) {
    if (SecondsSince(asked) > 1) {
      uplink_.Send(query);
      asked = Clock::now();
    }
    const std::optional<wire::FromCoordinator> message = uplink_.Receive(Uplink::kTick);
    if (message && message->has_publication()) Keep(message->publication());
    if (message && message->has_gone() && message->gone().ticket() == ticket) return false;
    while (first < end && logs_.at(ticket).contains(first)) ++first;
  }
  return true;
}

void Subscription::Keep(const wire::Publication& publication) {
  const auto log = logs_.find(publication.ticket());
  if (log != logs_.end()) log->second.emplace(publication.index(), Decode(publication));
}

}  // namespace dooq
