#include "coordinator/bus.h"

#include "core/error.h"
#include "core/limits.h"

namespace dooq {

Bus::Bus(Network& network, Address address)
    : address_(std::move(address)), socket_(network.Listen(zmq::socket_type::pub, address_)) {}

void Bus::Open(Job job, std::uint64_t ticket) {
  tickets_[job] = ticket;
  logs_[ticket];
}

void Bus::Close(Job job) {
  logs_.erase(tickets_[job]);
  tickets_.erase(job);
}

void Bus::CloseAll() {
  tickets_.clear();
  logs_.clear();
}

void Bus::Publish(const wire::Publication& entry) {
  const auto log = logs_.find(entry.ticket());
  if (log == logs_.end() || entry.index() != log->second.size()) {
    throw ProtocolError("the server published a trajectory out of turn");
  }
  log->second.push_back(entry);
  SendFrame(socket_, entry.SerializeAsString());
}

std::vector<wire::FromCoordinator> Bus::Answer(const wire::Fetch& fetch) const {
  std::vector<wire::FromCoordinator> answers;
  const auto log = logs_.find(fetch.ticket());
  if (log == logs_.end()) {
    answers.emplace_back().mutable_gone()->set_ticket(fetch.ticket());
    return answers;
  }
  for (std::size_t i = fetch.first();
       i < log->second.size() && std::ssize(answers) < limits::kFetchedEntries; ++i) {
    *answers.emplace_back().mutable_publication() = log->second[i];
  }
  return answers;
}

}  // namespace dooq
