#include "env_server/remote_seat.h"

#include <fmt/core.h>

#include "core/error.h"
#include "net/columns.h"

namespace dooq {
namespace {

template <typename Repeated>
void EraseLane(Repeated& items, std::uint32_t lane) {
  const auto in_lane = [&](const auto& item) { return item.lane() == lane; };
  items.erase(std::remove_if(items.begin(), items.end(), in_lane), items.end());
}

}  // namespace

RemoteSeat::RemoteSeat(Switchboard& switchboard, int post, std::string name, const Pace& pace,
                       bool saves)
    : switchboard_(switchboard), post_(post), name_(std::move(name)), pace_(pace), saves_(saves) {
  next_.set_lanes(pace.lanes);
}

void RemoteSeat::Begin(int lane, TrialStart start) {
  if (start.state) {
    std::size_t offset = 0;
    do {
      wire::Restore& restore = *next_.mutable_restore();
      restore.set_lane(lane);
      restore.set_offset(offset);
      restore.set_chunk(start.state->substr(offset, kChunkBytes));
      Send();
      AwaitReply();
    } while ((offset += kChunkBytes) < start.state->size());
  }
  wire::Begin& begin = *next_.add_begins();
  begin.set_lane(lane);
  begin.set_variant(start.variant);
  begin.set_trial(start.trial);
  begin.set_seed(start.seed.value());
  begin.set_ticket(start.ticket);
  begin.set_restored(start.state.has_value());
}

// The entry itself goes by the bus.
void RemoteSeat::Deliver(int lane, int index, const Broadcast& /*entry*/) {
  EraseLane(*next_.mutable_due(), lane);
  wire::Due& due = *next_.add_due();
  due.set_lane(lane);
  due.set_count(index + 1);
}

void RemoteSeat::End(int lane) {
  EraseLane(*next_.mutable_begins(), lane);
  EraseLane(*next_.mutable_due(), lane);
  next_.add_ends(lane);
}

void RemoteSeat::Ask(std::span<const Word> rows, Answer& answer) {
  if (takes_columns_ && pace_.lanes > 1) {
    PackColumns(rows, rows.size() / pace_.lanes, *next_.mutable_columns());
  } else {
    next_.mutable_rows()->assign(reinterpret_cast<const char*>(rows.data()), rows.size_bytes());
  }
  answer.more = true;
  answer_ = &answer;
  Send();
}

void RemoteSeat::Await() {
  const wire::Reply& reply = AwaitReply();
  const std::span<Action> actions = answer_->actions;
  if (reply.actions().size() != actions.size_bytes()) {
    Refuse(fmt::format("sent {} bytes of actions, not 4 for each of {} lanes",
                       reply.actions().size(), actions.size()));
  }
  std::memcpy(actions.data(), reply.actions().data(), actions.size_bytes());
  for (const wire::TableSize& size : reply.sizes()) {
    constexpr std::uint64_t kMostBytes = std::uint64_t{1} << 40;  // So that sums cannot overflow.
    answer_->sizes.emplace_back(CheckLane(size.lane()),
                                TableSize{size.entries(), std::min(size.bytes(), kMostBytes)});
  }
  for (const wire::Broadcast& sent : reply.broadcasts()) {
    try {
      // What is published must read back, and the full form can be longer than the one sent.
      const std::string text = FormatTrajectory(ParseTrajectory(sent.trajectory()));
      answer_->broadcasts.emplace_back(CheckLane(sent.lane()), ParseTrajectory(text));
    } catch (const InputError& error) {
      Refuse(fmt::format("broadcast a {}", error.what()));
    }
  }
}

std::optional<std::string> RemoteSeat::Save(int lane) {
  if (!saves_) return std::nullopt;
  for (std::string state;;) {
    next_.mutable_save()->set_lane(lane);
    next_.mutable_save()->set_offset(state.size());
    Send();
    const wire::Reply& reply = AwaitReply();
    if (!reply.has_saved()) return std::nullopt;
    const wire::Saved& saved = reply.saved();
    if (saved.size() > 2 * pace_.table_bytes) {
      Refuse(fmt::format("has a state of {} MB, more than twice --memory", saved.size() >> 20));
    }
    state += saved.chunk();
    if (state.size() == saved.size()) return state;
    if (state.size() > saved.size() || saved.chunk().empty()) {
      Refuse("sent parts of its state that do not add up to its size");
    }
  }
}

void RemoteSeat::Send() {
  switchboard_.Send(post_, next_);
  next_.Clear();
}

const wire::Reply& RemoteSeat::AwaitReply() {
  constexpr std::size_t kErrorBytes = 10'000;
  const wire::Reply& reply = switchboard_.Await(post_);
  if (!reply.error().empty()) Refuse("failed: " + reply.error().substr(0, kErrorBytes));
  takes_columns_ = reply.takes_columns();
  return reply;
}

int RemoteSeat::CheckLane(std::uint32_t lane) const {
  if (lane >= static_cast<std::uint32_t>(pace_.lanes)) {
    Refuse(fmt::format("named lane {}, but there are only {}", lane, pace_.lanes));
  }
  return static_cast<int>(lane);
}

void RemoteSeat::Refuse(std::string_view cause) const {
  throw ProtocolError(fmt::format("agent '{}' {}", name_, cause));
}

}  // namespace dooq
