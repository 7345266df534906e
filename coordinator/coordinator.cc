#include "coordinator/coordinator.h"

#include <thread>

#include "coordinator/launcher.h"
#include "coordinator/progress.h"
#include "coordinator/service.h"
#include "core/error.h"
#include "core/log.h"
#include "net/loop.h"

namespace dooq {
namespace {

constexpr Milliseconds kHeartbeat{500};
constexpr double kFarewellSeconds = 2;

// Watches over a run's processes and deadlines while the service answers their messages.
class Watch {
 public:
  Watch(Run& run, const Terms& terms, Hub& hub, Bus& bus)
      : run_(run), terms_(terms), hub_(hub), service_(run, terms, hub, bus) {
    loop_.Watch(hub.descriptor(), [this] { return Receive(); });
    loop_.OnInterrupt([this] { Interrupt(); });
    loop_.OnChild([this] { over_ ? Linger() : Mend(); });
    loop_.Every(kHeartbeat, [this] { over_ ? Linger() : Tend(); });
  }

  // Returns when the server's cycle is over, or a stop cannot wait for it.
  void Serve() {
    Address own = hub_.address();
    if (own.host == "0.0.0.0" || own.host == "::") own.host = own.ipv6() ? "::1" : "127.0.0.1";
    if (terms_.launch) {
      launcher_.Start(run_.experiment(), {own, terms_.keys, run_.info().run_id}, service_.roster());
    } else {
      log::Info("listening on {} for the env server and {} agents", hub_.address().Format(),
                run_.experiment().posts.size());
    }
    Progress progress(run_.books());
    loop_.Every(Milliseconds(100), [&] {
      if (!over_ && service_.clerk() != nullptr) progress.Show();
    });
    loop_.Run();
    // Writing the results can take longer than the others wait for a silent coordinator.
    beater_ = std::jthread([this](const std::stop_token& stop) {
      for (int tick = 1; !stop.stop_requested(); ++tick) {
        std::this_thread::sleep_for(kHeartbeat / 100);
        if (tick % 100 == 0) service_.Beat();
      }
    });
  }

  void Dismiss(wire::End::Outcome outcome, const std::string& cause) {
    beater_ = {};
    over_ = Clock::now();
    wire::End end;
    end.set_outcome(outcome);
    end.set_cause(cause);
    // The children of a run that stops early would only repeat its last message.
    if (outcome != wire::End::OUTCOME_COMPLETE) launcher_ = {};
    service_.Dismiss(end);
    // Those of a coordinator that died at the very end, for one, have yet to hear of it.
    latecomers_ =
        !terms_.launch && outcome == wire::End::OUTCOME_COMPLETE && !service_.roster().complete();
    if (!launcher_.AllEnded() || latecomers_) loop_.Run();
  }

 private:
  bool Receive() {
    if (!hub_.Receive(letter_, {})) return false;
    service_.Handle(letter_);
    const Clerk* clerk = service_.clerk();
    if (over_ || clerk == nullptr || !clerk->end()) return true;
    const wire::End& end = *clerk->end();
    if (end.outcome() == wire::End::OUTCOME_INTERRUPTED) throw Interrupted(end.cause());
    if (end.outcome() != wire::End::OUTCOME_COMPLETE) throw ProtocolError(end.cause());
    loop_.Stop();
    return true;
  }

  void Interrupt() {
    if (over_) return;
    if (run_.books().stopping() || !Running()) throw Interrupted("interrupted");
    log::Info("saving the trials; interrupt again to stop at once");
    run_.books().Stop();
    service_.Beat();
  }

  void Mend() {
    if (run_.books().stopping()) return;
    if (service_.clerk() != nullptr && service_.clerk()->progressed()) launcher_.Forgive();
    launcher_.Mend();
  }

  void Tend() {
    service_.Beat();
    if (run_.books().stopping() && !Running()) throw Interrupted("interrupted");
    CheckDeadlines();
    Roster& roster = service_.roster();
    constexpr int kBeatsPerReminder = 20;
    beats_awaiting_ = roster.complete() ? 0 : beats_awaiting_ + 1;
    if (beats_awaiting_ % kBeatsPerReminder == kBeatsPerReminder / 2) {
      log::Info("waiting for {}", roster.DescribeAwaited());
    }
  }

  void CheckDeadlines() {
    Roster& roster = service_.roster();
    const double silence = SecondsSince(service_.server_heard());
    if (!roster.server().missed && silence > terms_.patience_seconds + terms_.grace_seconds) {
      throw Interrupted(fmt::format("the env server has been silent for {:.0f} s", silence));
    }
    for (const Member& member : roster.members()) {
      if (!member.missed) continue;
      const double seconds = SecondsSince(*member.missed);
      if (member.routing_id.empty() && seconds > terms_.wait_seconds) {
        throw Interrupted(fmt::format("gave up after {:.0f} s of waiting for {}", seconds,
                                      roster.DescribeAwaited()));
      }
      if (!member.routing_id.empty() && seconds > terms_.grace_seconds) {
        throw Interrupted(fmt::format("{} was lost {:.0f} s ago, and no replacement has come",
                                      member.title, seconds));
      }
    }
  }

  void Linger() {
    if ((launcher_.AllEnded() && !latecomers_) ||
        (over_ && SecondsSince(*over_) > kFarewellSeconds))
      loop_.Stop();
  }

  bool Running() { return service_.clerk() != nullptr && service_.roster().complete(); }

  Run& run_;
  const Terms& terms_;
  Hub& hub_;
  Service service_;
  Loop loop_;
  Launcher launcher_;
  Letter letter_;
  std::optional<Clock::time_point> over_;
  bool latecomers_ = false;
  int beats_awaiting_ = 0;
  std::jthread beater_;
};

}  // namespace

struct Coordinator::Sockets {
  explicit Sockets(const Terms& terms)
      : network(terms.keys, true), hub(network, terms.listen), bus(network, terms.listen.Next(1)) {}

  Network network;
  Hub hub;
  Bus bus;
};

Coordinator::Coordinator(const Terms& terms)
    : terms_(terms), sockets_(std::make_unique<Sockets>(terms)) {}

Coordinator::~Coordinator() = default;

void Coordinator::Conduct(Run& run, const std::function<void()>& conclude) {
  Watch watch(run, terms_, sockets_->hub, sockets_->bus);
  try {
    run.Conduct([&] { watch.Serve(); });
    conclude();
  } catch (const Interrupted& error) {
    watch.Dismiss(wire::End::OUTCOME_INTERRUPTED, error.what());
    throw;
  } catch (const std::exception& error) {
    watch.Dismiss(wire::End::OUTCOME_FAILED, error.what());
    throw;
  }
  watch.Dismiss(wire::End::OUTCOME_COMPLETE, "");
}

}  // namespace dooq
