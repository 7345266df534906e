#include "coordinator/clerk.h"

#include <sodium.h>

#include "core/error.h"
#include "net/stored.h"

namespace dooq {

Clerk::Clerk(const Experiment& experiment, Books& books, Bus& bus)
    : experiment_(experiment),
      books_(books),
      bus_(bus),
      // The server counts its requests on from here, in the lower bits.
      epoch_((std::uint64_t{randombytes_random()} + 1) << 31) {
  books_.Recall();
  bus_.CloseAll();
}

const wire::Return* Clerk::Serve(const wire::Call& call) {
  if (call.epoch() != epoch_ || call.number() < last_.number()) return nullptr;
  if (call.number() == last_.number()) return &last_;
  last_.Clear();
  last_.set_number(call.number());
  upload_ += call.chunk();
  if (call.action_case() != wire::Call::ACTION_NOT_SET) Act(call, std::exchange(upload_, {}));
  return &last_;
}

void Clerk::Act(const wire::Call& call, const std::string& data) {
  if (call.has_take()) Take();
  if (call.has_read_more()) SendChunk();
  if (call.has_publish()) bus_.Publish(call.publish());
  if (call.has_finish()) Finish(DecodeResult(data));
  if (call.has_end()) end_ = call.end();
  if (call.has_give_back()) {
    const Job job{call.give_back().variant(), call.give_back().trial()};
    RequireOut(job);
    books_.Return(job);
    bus_.Close(job);
  }
  if (call.has_keep()) {
    const Snapshot snapshot = DecodeSnapshot(data);
    RequireOut(snapshot.job);
    books_.Keep(snapshot);
    progressed_ = true;
  }
}

void Clerk::Take() {
  const std::optional<Assignment> assignment = books_.Take();
  if (!assignment) return;
  bus_.Open(assignment->job, assignment->ticket);
  last_.mutable_job()->set_variant(assignment->job.variant);
  last_.mutable_job()->set_trial(assignment->job.trial);
  last_.set_ticket(assignment->ticket);
  download_ = assignment->snapshot ? EncodeSnapshot(*assignment->snapshot) : "";
  downloaded_ = 0;
  SendChunk();
}

void Clerk::SendChunk() {
  last_.set_chunk(download_.substr(downloaded_, kChunkBytes));
  downloaded_ += last_.chunk().size();
  last_.set_more(downloaded_ < download_.size());
  if (last_.more()) return;
  std::string().swap(download_);
  downloaded_ = 0;
}

void Clerk::Finish(const TrialResult& result) {
  RequireOut(result.job);
  const auto whole = [&](const WorldResult& world) {
    return std::ssize(world.training) == experiment_.episodes;
  };
  if (std::ssize(result.worlds) != experiment_.CountWorlds() ||
      !std::ranges::all_of(result.worlds, whole)) {
    throw ProtocolError("the server sent a result that does not fit the experiment");
  }
  books_.Finish(result);
  bus_.Close(result.job);
  progressed_ = true;
}

void Clerk::RequireOut(Job job) const {
  if (!books_.IsOut(job)) throw ProtocolError("the server named a trial that it does not have");
}

void Clerk::Note(const wire::Pulse& pulse) {
  if (pulse.epoch() != epoch_ || pulse.episodes() < 0) return;
  books_.Report(pulse.episodes() - std::exchange(episodes_, pulse.episodes()));
}

}  // namespace dooq
