#include "env_server/remote_ledger.h"

#include "net/briefs.h"
#include "net/stored.h"

namespace dooq {

bool Repeats::Due() {
  constexpr double kLongestPause = 8;
  const double seconds = waited();
  if (seconds < next_) return false;
  next_ = seconds + std::min(seconds, kLongestPause);
  return true;
}

RemoteLedger::RemoteLedger(Uplink& uplink, const Address& advertised) : uplink_(uplink) {
  pulse().set_host(advertised.host);
  pulse().set_port(advertised.port);
}

void RemoteLedger::Send(const wire::ToHost& message) {
  wire::ToCoordinator envelope;
  envelope.set_host(message.SerializeAsString());
  uplink_.Send(envelope);
}

std::optional<wire::FromHost> RemoteLedger::Receive(Milliseconds wait) {
  if (SecondsSince(pulsed_) > 0.2) {
    Send(pulse_);
    pulsed_ = Clock::now();
  }
  const std::optional<wire::FromCoordinator> envelope = uplink_.Receive(wait);
  wire::FromHost message;
  if (!envelope || !Parse(envelope->host(), message)) return std::nullopt;
  if (message.has_plan()) plan_ = message.plan();
  if (running_ && plan_.epoch() != epoch_) throw Rollback();
  return message;
}

wire::Plan RemoteLedger::AwaitPlan() {
  running_ = false;
  while (plan_.epoch() == 0 || plan_.epoch() == epoch_) Receive(Uplink::kTick);
  running_ = true;
  epoch_ = plan_.epoch();
  pulse().set_epoch(epoch_);
  pulse().set_episodes(0);
  return plan_;
}

void RemoteLedger::Tend() {
  if (!uplink_.due()) return;
  while (Receive({})) {
  }
}

wire::Return RemoteLedger::Call(wire::Call call) {
  call.set_epoch(epoch_);
  call.set_number(++number_);
  wire::ToHost message;
  *message.mutable_call() = std::move(call);
  Send(message);
  for (Repeats repeats;;) {
    std::optional<wire::FromHost> answer = Receive(Uplink::kTick);
    if (answer && answer->result().number() == number_) return std::move(*answer->mutable_result());
    if (repeats.Due()) Send(message);
  }
}

void RemoteLedger::Upload(wire::Call call, std::string_view data) {
  for (; data.size() > kChunkBytes; data.remove_prefix(kChunkBytes)) {
    wire::Call part;
    part.set_chunk(data.data(), kChunkBytes);
    Call(std::move(part));
  }
  call.set_chunk(data.data(), data.size());
  Call(std::move(call));
}

std::optional<Assignment> RemoteLedger::Take() {
  wire::Call call;
  call.set_take(true);
  wire::Return answer = Call(call);
  if (!answer.has_job()) return std::nullopt;
  Assignment assignment{{answer.job().variant(), answer.job().trial()}, answer.ticket(), {}};
  std::string data = answer.chunk();
  for (call.set_read_more(true); answer.more(); data += answer.chunk()) answer = Call(call);
  if (!data.empty()) assignment.snapshot = DecodeSnapshot(data);
  return assignment;
}

void RemoteLedger::Return(Job job) {
  wire::Call call;
  call.mutable_give_back()->set_variant(job.variant);
  call.mutable_give_back()->set_trial(job.trial);
  Call(std::move(call));
}

void RemoteLedger::Publish(std::uint64_t ticket, int index, const Broadcast& entry) {
  wire::Call call;
  *call.mutable_publish() = Encode(ticket, index, entry);
  Call(std::move(call));
}

void RemoteLedger::Keep(const Snapshot& snapshot) {
  wire::Call call;
  call.set_keep(true);
  Upload(std::move(call), EncodeSnapshot(snapshot));
}

void RemoteLedger::Finish(const TrialResult& result) {
  wire::Call call;
  call.set_finish(true);
  Upload(std::move(call), EncodeResult(result));
}

bool RemoteLedger::Report(std::int64_t episodes) {
  pulse().set_episodes(pulse().episodes() + episodes);
  Tend();
  return !uplink_.heartbeat().stopping();
}

void RemoteLedger::End(wire::End::Outcome outcome, const std::string& cause) {
  wire::Call call;
  call.mutable_end()->set_outcome(outcome);
  call.mutable_end()->set_cause(cause);
  Call(std::move(call));
}

}  // namespace dooq
