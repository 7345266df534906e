#include "net/uplink.h"

#include <unistd.h>

#include <atomic>
#include <csignal>

#include "core/error.h"
#include "core/log.h"
#include "core/version.h"

namespace dooq {
namespace {

// Docker, Slurm and systemd signal all of a run's processes at once. A worker stays this long to
// hear that the run is stopping, and then for its checkpoint.
constexpr double kSecondsAfterSignal = 2;

std::atomic<bool> signalled = false;

// It is no std::exception, so that it passes the handlers for faults of the work itself.
struct Dismissal {
  wire::End::Outcome outcome;
  std::string cause;
};

}  // namespace

Uplink::Uplink(Network& network, const Contact& contact, wire::Hello hello)
    : line_(network, contact.coordinator),
      hello_(std::move(hello)),
      patience_(contact.wait_seconds) {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { signalled = true; });
  hello_.set_protocol(kProtocolVersion);
  hello_.set_run(contact.run);
  hello_.set_seat(contact.seat);
  hello_.set_user(getuid());
  Greet();
  while (!welcome_.has_welcome()) Receive(kTick);
}

void Uplink::Greet() {
  wire::ToCoordinator message;
  *message.mutable_hello() = hello_;
  Send(message);
  greeted_ = Clock::now();
}

std::optional<wire::FromCoordinator> Uplink::Receive(Milliseconds wait) {
  while (const std::optional<std::string_view> bytes = line_.Receive(wait)) {
    wire::FromCoordinator message;
    if (!Parse(*bytes, message)) continue;
    heard_ = Clock::now();
    Read(message);
    return message;
  }
  drained_ = Clock::now();
  CheckSignal();
  CheckSilence();
  return std::nullopt;
}

void Uplink::Read(const wire::FromCoordinator& message) {
  if (message.has_heartbeat()) heartbeat_ = message.heartbeat();
  if (message.has_welcome() && !welcome_.has_welcome()) {
    welcome_ = message;
    hello_.set_run(message.welcome().run());
    hello_.set_seat(message.welcome().seat());
    patience_ = message.welcome().grace_seconds();
  }
  if (!message.has_end()) return;
  const wire::End::Outcome outcome = message.end().outcome();
  const char* event = outcome == wire::End::OUTCOME_REFUSED ? "the coordinator refused this process"
                                                            : "the run stopped";
  throw Dismissal{outcome, fmt::format("{}: {}", event, message.end().cause())};
}

void Uplink::CheckSilence() {
  const double silence = SecondsSince(heard_);
  const std::string where = coordinator().Format();
  if (!welcome_.has_welcome()) {
    if (const std::string cause = line_.Rejection(); !cause.empty()) {
      throw InputError(fmt::format("cannot join the coordinator at {}: {}", where, cause));
    }
    if (silence > 3 && !std::exchange(warned_, true)) {
      log::Info("waiting up to {} s for the coordinator at {}", patience_, where);
    }
  }
  if (silence > patience_) {
    throw Dismissal{
        wire::End::OUTCOME_FAILED,
        fmt::format("the coordinator at {} has not answered for {:.0f} s", where, silence)};
  }
  if (silence > 1 && SecondsSince(greeted_) > 1) Greet();
}

void Uplink::CheckSignal() {
  if (!signalled) return;
  if (!signalled_) signalled_ = Clock::now();
  const bool needed = heartbeat_.stopping() && SecondsSince(heard_) < 10;
  if (!welcome_.has_welcome() || (!needed && SecondsSince(*signalled_) > kSecondsAfterSignal)) {
    throw Dismissal{wire::End::OUTCOME_INTERRUPTED, "interrupted"};
  }
}

void Attend(Network& network, const Contact& contact, const wire::Hello& hello,
            const std::function<void(Uplink&)>& work) {
  for (Contact next = contact;;) {
    bool joined = false;
    try {
      Uplink uplink(network, next, hello);
      joined = true;
      next.run = uplink.welcome().welcome().run();
      work(uplink);
      return;
    } catch (const Dismissal& end) {
      if (end.outcome == wire::End::OUTCOME_COMPLETE) return;
      if (end.outcome == wire::End::OUTCOME_INTERRUPTED) throw Interrupted(end.cause);
      if (end.outcome != wire::End::OUTCOME_REFUSED) throw ProtocolError(end.cause);
      // A coordinator that started again may have given the seat away while another is free.
      if (!joined || !contact.seat.empty()) throw InputError(end.cause);
    }
  }
}

}  // namespace dooq
