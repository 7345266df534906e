#include "agent/discovery.h"

#include <algorithm>
#include <array>
#include <set>

#include "core/limits.h"

namespace dooq {
namespace {

// Returns whether the shift is new to the sorted list.
bool Insert(std::vector<Shift>& shifts, Shift shift) {
  const auto place = std::ranges::lower_bound(shifts, shift);
  if (place != shifts.end() && *place == shift) return false;
  shifts.insert(place, shift);
  return true;
}

}  // namespace

Discovery::Discovery(const SeatBrief& brief)
    : brief_(brief),
      unnamed_(OptionKeyMask(brief.layout, {})),
      changes_(brief.layout.properties.size()) {
  for (const Trajectory& trajectory : brief.agent.given) Hear(trajectory);
}

bool Discovery::Hear(const Trajectory& trajectory) {
  bool changed = false;
  for (const Shift shift : ListShifts(brief_.layout, trajectory)) {
    if (Insert(heard_, shift)) changed |= Insert(active_, shift);
  }
  return changed;
}

bool Discovery::ChangesOften(int property) const {
  return changes_[property] > brief_.agent.max_changes * brief_.layout.properties[property].max();
}

// Step 2 of the figure: only the moves in which a property changes are kept.
void Discovery::Record(AbstractState before, AbstractState after) {
  for (int index = 0; index < std::ssize(changes_); ++index) {
    if (ChangesOften(index)) continue;
    const Property& property = brief_.layout.properties[index];
    const int from = property.Read(before);
    const int to = property.Read(after);
    changes_[index] += std::abs(to - from);
    AppendShifts(index, from, to, episode_);
  }
}

// Step 3: the single-change trajectories that enough episodes of the window subsume.
std::vector<Shift> Discovery::ListFrequent() const {
  std::set<Shift> candidates;
  for (const auto& episode : window_) candidates.insert(episode.begin(), episode.end());
  std::vector<Shift> frequent;
  for (const Shift shift : candidates) {
    const auto subsumes = [&](const auto& episode) { return Subsumes(episode, std::array{shift}); };
    if (std::ranges::count_if(window_, subsumes) >= brief_.agent.frequent) {
      frequent.push_back(shift);
    }
  }
  return frequent;
}

bool Discovery::EndEpisode(bool succeeded, std::vector<Trajectory>& outbox) {
  // Step 1: properties that change often are dropped.
  std::erase_if(episode_, [&](Shift shift) { return ChangesOften(shift.property); });
  std::ranges::fill(changes_, 0);
  std::vector<Shift> episode = std::exchange(episode_, {});
  if (!succeeded) return false;
  if (std::ssize(window_) == brief_.agent.window) window_.erase(window_.begin());
  window_.push_back(std::move(episode));
  if (std::ssize(window_) < brief_.agent.window) return false;

  const std::vector<Shift> before = std::exchange(active_, ListFrequent());
  for (const Shift shift : active_) {
    if (Insert(heard_, shift) && brief_.agent.shares() && sent_++ < limits::kBroadcasts) {
      outbox.push_back({shift.Named(brief_.layout)});
    }
  }
  return active_ != before;
}

}  // namespace dooq
