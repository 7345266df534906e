#include "env_server/trial.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "core/error.h"
#include "core/limits.h"

namespace dooq {

Trial::Trial(const Experiment& experiment, Assignment assignment, std::span<Desk> desks, int lane,
             Ledger& ledger)
    : experiment_(experiment),
      job_(assignment.job),
      ticket_(assignment.ticket),
      lane_(lane),
      ledger_(ledger) {
  std::optional<Snapshot>& snapshot = assignment.snapshot;
  for (const WorldPlan& world : experiment.variants[job_.variant].worlds) {
    worlds_.emplace_back(experiment, job_, static_cast<int>(worlds_.size()), desks, lane);
    for (const SeatPlan& seat : world.seats) {
      if (!seat.brief) continue;
      const Seed seed = SeatSeed(experiment, job_.trial, world, seat.brief->seat);
      TrialStart start{ticket_, job_.variant, job_.trial, seed};
      Desk& desk = desks[seat.post];
      if (snapshot) {
        start.state = std::move(snapshot->agents.at(members_.size()));
        desk.sizes[lane].bytes = start.state->size();
      }
      desk.seat->Begin(lane, std::move(start));
      members_.push_back({seat.brief.get(), &desk});
    }
  }
  if (snapshot) {
    Archive::Load(snapshot->server, *this);
    DeliverLog(0);
  } else {
    ChooseRound();
  }
  Show();
}

void Trial::Collect(int post, Trajectory trajectory) {
  const Post& sender = experiment_.posts[post];
  const SeatBrief* brief = sender.briefs[job_.variant].get();
  const auto refuse = [&](std::string_view cause) {
    throw ProtocolError(fmt::format("agent '{}' broadcast {} in trial {}, cycle {}", sender.name,
                                    cause, job_.trial, cycle_));
  };
  if (brief == nullptr || !worlds_[brief->world_index].shown()) refuse("in an idle lane");
  if (phase_ == Phase::kEvaluating) refuse("during an evaluation");
  if (!brief->agent.shares()) return;
  const auto sent = std::ranges::count_if(log_, [&](const Broadcast& entry) {
    return entry.world == brief->world_index && entry.seat == brief->seat;
  });
  if (sent == limits::kBroadcasts) {
    refuse(fmt::format("more than the limit of {} trajectories", limits::kBroadcasts));
  }
  log_.push_back({cycle_, brief->world_index, brief->seat, std::move(trajectory)});
}

// All that a step needs is inlined here. What only the end of an episode needs is marked noinline.
[[gnu::flatten]] void Trial::Advance() {
  bool steady = phase_ == Phase::kEvaluating;
  for (WorldRun& world : worlds_) {
    if (world.shown()) steady &= world.Advance();
  }
  if (steady) {  // The same worlds go on, and no cycle passes.
    for (WorldRun& world : worlds_) {
      if (world.shown()) world.Refresh();
    }
    return;
  }
  ChooseRound();
  Show();
}

void Trial::ChooseRound() {
  phase_ = Phase::kDone;
  // Cycles in which every unfinished world has yet to join are skipped.
  std::int64_t earliest = std::numeric_limits<std::int64_t>::max();
  for (const WorldRun& world : worlds_) {
    phase_ = std::min(phase_, world.phase());
    if (world.phase() == Phase::kTraining) earliest = std::min(earliest, world.plan().first_cycle);
  }
  if (phase_ != Phase::kTraining) return;
  cycle_ = std::max(cycle_ + 1, earliest);
  if (delivered_ == std::ssize(log_)) return;
  SortLog();
  DeliverLog(std::exchange(delivered_, static_cast<int>(log_.size())));
}

void Trial::Show() {
  for (WorldRun& world : worlds_) {
    const bool joined = phase_ != Phase::kTraining || cycle_ >= world.plan().first_cycle;
    if (world.phase() == phase_ && joined && !done()) {
      world.Show();
    } else {
      world.Rest();
    }
  }
}

void Trial::SortLog() {
  std::stable_sort(log_.begin() + delivered_, log_.end(), [](const auto& a, const auto& b) {
    return std::pair(a.world, a.seat) < std::pair(b.world, b.seat);
  });
}

void Trial::DeliverLog(int from) {
  for (int index = from; index < delivered_; ++index) {
    ledger_.Publish(ticket_, index, log_[index]);
    for (const auto& [brief, desk] : members_) {
      if (brief->agent.shares()) desk->seat->Deliver(lane_, index, log_[index]);
    }
  }
}

std::int64_t Trial::CountEpisodes() const {
  std::int64_t episodes = 0;
  for (const WorldRun& world : worlds_) episodes += world.episodes();
  return episodes;
}

std::uint64_t Trial::CountTableBytes() const {
  std::uint64_t bytes = 0;
  for (const Member& member : members_) bytes += member.desk->sizes[lane_].bytes;
  return bytes;
}

std::optional<Snapshot> Trial::Save() {
  Snapshot snapshot{job_, Archive::Save(*this), {}, done()};
  for (const Member& member : members_) {
    std::optional<std::string> state = member.desk->seat->Save(lane_);
    if (!state) return std::nullopt;
    snapshot.agents.push_back(std::move(*state));
  }
  return snapshot;
}

TrialResult Trial::TakeResult() {
  SortLog();
  TrialResult result{.job = job_, .broadcasts = std::move(log_)};
  for (WorldRun& world : worlds_) {
    result.worlds.push_back(std::move(world.result()));
    result.joint_steps += world.joint_steps();
  }
  return result;
}

void Trial::Leave() {
  for (WorldRun& world : worlds_) world.Rest();
  for (const auto& [brief, desk] : members_) {
    desk->seat->End(lane_);
    desk->sizes[lane_] = {};
    std::ranges::fill(desk->Row(lane_), 0);
  }
}

}  // namespace dooq
