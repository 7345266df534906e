#include "env_server/cycle.h"

#include <fmt/core.h>

#include <ctime>

#include "core/error.h"

namespace dooq {
namespace {

// Work goes on for at least this many times as long as the last checkpoint took. Tables grow
// between checkpoints, so it is well above the 20 that would keep their cost at 5%.
constexpr double kWorkPerCheckpoint = 30;

// A round takes from 50 ns to many seconds, so the clock says when to tend. This one changes every
// few milliseconds, and is cheap enough to read every few rounds.
constexpr int kRoundsPerTick = 16;

std::pair<time_t, long> Tick() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
  return {now.tv_sec, now.tv_nsec};
}

}  // namespace

Cycle::Cycle(const Experiment& experiment, std::span<Seat* const> seats, Ledger& ledger,
             const Pace& pace)
    : experiment_(experiment),
      ledger_(ledger),
      pace_(pace),
      desks_(seats.size()),
      lanes_(pace.lanes),
      checkpoint_interval_(pace.checkpoint_seconds) {
  for (std::size_t post = 0; post < seats.size(); ++post) {
    Desk& desk = desks_[post];
    desk.seat = seats[post];
    desk.row_words = experiment.posts[post].RowWords();
    desk.rows.resize(lanes_.size() * desk.row_words);
    desk.answer.actions.resize(lanes_.size());
    desk.sizes.resize(lanes_.size());
  }
}

void Cycle::Run() {
  for (Fill(); occupied_ > 0;) {
    for (const auto tick = Tick(); occupied_ > 0 && Tick() == tick;) {
      for (int round = 0; round < kRoundsPerTick && occupied_ > 0; ++round) Round();
    }
    if (!Tend()) return;
  }
}

inline void Cycle::Round() {
  bool more = false;
  for (Desk& desk : desks_) {
    if (desk.busy == 0) continue;
    desk.seat->Ask(desk.rows, desk.answer);
    more |= desk.answer.more;
  }
  for (int post = 0; more && post < std::ssize(desks_); ++post) {
    if (std::exchange(desks_[post].answer.more, false)) Await(post);
  }
  bool vacated = false;
  for (int lane = 0; lane < pace_.lanes; ++lane) {
    Trial* trial = lanes_[lane].get();
    if (trial == nullptr) continue;
    trial->Advance();
    if (!trial->done()) continue;
    Finish(lane);
    vacated = true;
  }
  if (vacated) Fill();
}

void Cycle::Finish(int lane) {
  Trial& trial = *lanes_[lane];
  if (trial.job().trial < experiment_.keep_policies) {
    if (const std::optional<Snapshot> policies = trial.Save()) ledger_.Keep(*policies);
  }
  ledger_.Finish(trial.TakeResult());
  Vacate(lane);
}

// Also takes what an answer holds besides actions.
void Cycle::Await(int post) {
  Desk& desk = desks_[post];
  desk.seat->Await();
  for (const auto& [lane, size] : desk.answer.sizes) {
    if (lanes_[lane]) desk.sizes[lane] = size;
  }
  for (auto& [lane, trajectory] : desk.answer.broadcasts) {
    if (!lanes_[lane]) {
      throw ProtocolError(
          fmt::format("agent '{}' broadcast in an idle lane", experiment_.posts[post].name));
    }
    lanes_[lane]->Collect(post, std::move(trajectory));
  }
  desk.answer.sizes.clear();
  desk.answer.broadcasts.clear();
}

void Cycle::Fill() {
  std::uint64_t bytes = CountTableBytes();
  for (int lane = 0; lane < pace_.lanes && bytes <= pace_.table_bytes / 2; ++lane) {
    if (lanes_[lane]) continue;
    std::optional<Assignment> assignment = ledger_.Take();
    if (!assignment) return;
    lanes_[lane] =
        std::make_unique<Trial>(experiment_, std::move(*assignment), desks_, lane, ledger_);
    bytes += lanes_[lane]->CountTableBytes();
    ++occupied_;
  }
}

void Cycle::Vacate(int lane) {
  lanes_[lane]->Leave();
  lanes_[lane].reset();
  --occupied_;
}

// Does what is not needed every round. False if the cycle is to stop.
bool Cycle::Tend() {
  std::int64_t episodes = 0;
  for (const auto& trial : lanes_) episodes += trial ? trial->CountEpisodes() : 0;
  const bool go_on = ledger_.Report(episodes - std::exchange(reported_, episodes));
  if (!go_on || Clock::now() - last_checkpoint_ >= checkpoint_interval_) Checkpoint();
  if (go_on) KeepWithinMemory();
  return go_on;
}

void Cycle::Checkpoint() {
  const Clock::time_point start = Clock::now();
  for (const auto& trial : lanes_) {
    if (!trial) continue;
    if (const std::optional<Snapshot> snapshot = trial->Save()) ledger_.Keep(*snapshot);
  }
  last_checkpoint_ = Clock::now();
  checkpoint_interval_ = std::max<std::chrono::duration<double>>(
      std::chrono::duration<double>(pace_.checkpoint_seconds),
      kWorkPerCheckpoint * (last_checkpoint_ - start));
}

// Sets a trial aside until there is room for it.
void Cycle::Park(int lane) {
  if (const std::optional<Snapshot> snapshot = lanes_[lane]->Save()) ledger_.Keep(*snapshot);
  ledger_.Return(lanes_[lane]->job());
  Vacate(lane);
}

void Cycle::KeepWithinMemory() {
  while (CountTableBytes() > pace_.table_bytes) {
    // The least advanced trial loses least if its agents cannot save.
    int lane = -1;
    for (int other = 0; other < pace_.lanes; ++other) {
      if (!lanes_[other]) continue;
      if (lane < 0 || lanes_[other]->CountEpisodes() <= lanes_[lane]->CountEpisodes()) lane = other;
    }
    const Job job = lanes_[lane]->job();
    Park(lane);
    if (occupied_ > 0) continue;
    throw Interrupted(fmt::format(
        "the tables of variant '{}', trial {} outgrew their limit of {} MB; go on with a higher "
        "--memory, or choose a smaller world",
        experiment_.variants[job.variant].name, job.trial, pace_.table_bytes >> 20));
  }
}

std::uint64_t Cycle::CountTableBytes() const {
  std::uint64_t bytes = 0;
  for (const auto& trial : lanes_) bytes += trial ? trial->CountTableBytes() : 0;
  return bytes;
}

}  // namespace dooq
