#include "agent/responder.h"

#include "core/error.h"
#include "core/limits.h"
#include "net/columns.h"

namespace dooq {

Responder::Responder(Post post, std::vector<LearnerKind> kinds, Subscription& subscription)
    : post_(std::move(post)), kinds_(std::move(kinds)), subscription_(subscription) {
  Reset(0);  // Refuses at once a seat whose learner is missing.
}

std::optional<std::string_view> Responder::Respond(std::string_view bytes) {
  if (!Parse(bytes, request_) || request_.number() == 0) return std::nullopt;
  if (request_.number() == reply_.number()) return reply_bytes_;
  reply_.Clear();
  try {
    if (!Handle()) return std::nullopt;
  } catch (const std::exception& error) {
    reply_.set_error(error.what());
  }
  reply_.set_takes_columns(true);
  reply_.set_number(request_.number());
  reply_.SerializeToString(&reply_bytes_);
  return reply_bytes_;
}

bool Responder::Handle() {
  if (request_.lanes() != 0) Reset(request_.lanes());
  for (const std::uint32_t lane : request_.ends()) End(lane);
  for (const wire::Begin& begin : request_.begins()) Begin(begin);
  for (const wire::Due& due : request_.due()) {
    if (!Deliver(due)) return false;
  }
  if (!request_.rows().empty() || !request_.columns().empty()) Act();
  if (request_.has_save()) Save(request_.save());
  if (request_.has_restore()) {
    std::string& state = At(request_.restore().lane()).restored;
    if (request_.restore().offset() == 0) state.clear();
    state += request_.restore().chunk();
  }
  return true;
}

Responder::Lane& Responder::At(std::uint32_t lane) {
  if (lane >= lanes_.size()) throw ProtocolError("the server named a lane that does not exist");
  return lanes_[lane];
}

void Responder::Reset(std::uint32_t lanes) {
  if (lanes > limits::kLanes) throw ProtocolError("the server asked for too many lanes");
  for (const Lane& lane : lanes_) subscription_.Drop(lane.ticket);
  seat_ = std::make_unique<LocalSeat>(post_, kinds_, lanes);
  lanes_.assign(lanes, {});
  rows_.resize(static_cast<std::size_t>(lanes) * post_.RowWords());
  answer_.actions.resize(lanes);
}

void Responder::End(std::uint32_t lane) {
  subscription_.Drop(std::exchange(At(lane).ticket, 0));
  seat_->End(static_cast<int>(lane));
}

void Responder::Begin(const wire::Begin& begin) {
  if (begin.variant() >= post_.briefs.size() || !post_.briefs[begin.variant()]) {
    throw ProtocolError("the server began a variant in which this seat has no part");
  }
  TrialStart start{begin.ticket(), static_cast<int>(begin.variant()),
                   static_cast<int>(begin.trial()), Seed(begin.seed())};
  Lane before = std::exchange(At(begin.lane()), {.ticket = begin.ticket()});
  if (begin.restored()) start.state = std::move(before.restored);
  subscription_.Follow(begin.ticket());
  seat_->Begin(static_cast<int>(begin.lane()), std::move(start));
}

bool Responder::Deliver(const wire::Due& due) {
  for (Lane& lane = At(due.lane()); std::cmp_less(lane.delivered, due.count()); ++lane.delivered) {
    const Broadcast* entry =
        subscription_.Await(lane.ticket, lane.delivered, static_cast<int>(due.count()));
    if (entry == nullptr) return false;
    seat_->Deliver(static_cast<int>(due.lane()), lane.delivered, *entry);
  }
  return true;
}

bool Responder::ReadRows() {
  const std::string& rows = request_.rows();
  if (rows.empty()) return UnpackColumns(request_.columns(), post_.RowWords(), rows_);
  if (rows.size() != rows_.size() * sizeof(Word)) return false;
  std::memcpy(rows_.data(), rows.data(), rows.size());
  return true;
}

void Responder::Act() {
  if (!ReadRows()) throw ProtocolError("the server's rows do not fit the lanes");
  seat_->Ask(rows_, answer_);
  reply_.mutable_actions()->assign(reinterpret_cast<const char*>(answer_.actions.data()),
                                   answer_.actions.size() * sizeof(Action));
  for (const auto& [lane, trajectory] : answer_.broadcasts) {
    wire::Broadcast& broadcast = *reply_.add_broadcasts();
    broadcast.set_lane(lane);
    broadcast.set_trajectory(FormatTrajectory(trajectory));
  }
  for (const auto& [lane, table] : answer_.sizes) {
    wire::TableSize& size = *reply_.add_sizes();
    size.set_lane(lane);
    size.set_entries(table.entries);
    size.set_bytes(table.bytes);
  }
  answer_.broadcasts.clear();
  answer_.sizes.clear();
}

void Responder::Save(const wire::Save& save) {
  if (At(save.lane()).ticket == 0) throw ProtocolError("the server asked to save an empty lane");
  if (save.offset() == 0) saved_ = seat_->Save(static_cast<int>(save.lane())).value_or("");
  reply_.mutable_saved()->set_size(saved_.size());
  reply_.mutable_saved()->set_chunk(saved_.substr(save.offset(), kChunkBytes));
  if (save.offset() + kChunkBytes >= saved_.size()) std::string().swap(saved_);
}

}  // namespace dooq
