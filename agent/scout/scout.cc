#include "agent/scout/scout.h"

#include <algorithm>

namespace dooq::scout {
namespace {

// What is likely to pay comes first, and what only makes sure comes last.
constexpr auto kDuties = std::to_array<Duty>({
    {Stance::kTrusting, Task::kExplore},
    {Stance::kTrusting, Task::kFinish},
    {Stance::kTrusting, Task::kRetryDeadly},
    {Stance::kTrusting, Task::kProbe},
    {Stance::kTrusting, Task::kRetryPromising},
    {Stance::kTrusting, Task::kRetryRest},
    {Stance::kSimple, Task::kExplore},
    {Stance::kSimple, Task::kFinish},
    {Stance::kSimple, Task::kRetryDeadly},
    {Stance::kSimple, Task::kProbe},
    {Stance::kSimple, Task::kRetryPromising},
    {Stance::kSimple, Task::kRetryRest},
    {Stance::kStrict, Task::kExplore},
    {Stance::kStrict, Task::kFinish},
    {Stance::kStrict, Task::kProbe},
    {Stance::kSimple, Task::kAudit},
});

}  // namespace

bool Scout::Suits(const SeatBrief& brief) {
  return brief.seats == 1 && brief.deterministic && brief.fixed_start &&
         brief.layout.properties.size() <= 64;
}

Scout::Scout(const SeatBrief& brief) : brief_(brief), chart_(brief), hints_(brief.layout) {
  for (const Trajectory& trajectory : brief.agent.given) hints_.Hear(trajectory);
}

Action Scout::Act(const Observation& seen, Random& random) {
  if (seen.starts()) {
    if (!chart_.Start(seen)) return kNoAction;
    episode_.clear();
    plan_.clear();
    duty_ = 0;
    ungathered_ = 0;
  }
  if (plan_.empty()) {
    plan_ = Plan(random);
    std::ranges::reverse(plan_);
  }
  if (seen.blind() || search_.overwhelmed() || (settled_ && best_.empty())) return kNoAction;
  if (plan_.empty()) return seen.legal().Pick(random);
  const Action action = plan_.back();
  plan_.pop_back();
  return action;
}

bool Scout::Learn(Action action, const Observation& result, std::vector<Trajectory>& outbox) {
  const int from = chart_.here().spot;
  const News news = chart_.Move(action, result);
  if (result.succeeded() && best_.empty()) prize_ = result.reward();
  if (news == News::kContradiction || result.reward() != (result.succeeded() ? prize_ : 0) ||
      result.succeeded() != (result.terminated() && chart_.here().spot != from)) {
    return false;
  }
  episode_.push_back(action);
  if (result.succeeded() && (best_.empty() || episode_.size() < best_.size())) {
    best_ = episode_;
    Reconsider(true);
  }
  if (chart_.here().spot == from) plan_.clear();
  if (news != News::kNone) Reconsider(news == News::kConditions);
  if (news == News::kConditions && brief_.agent.shares()) {
    hints_.Tell(chart_, outbox);
  }
  return true;
}

void Scout::Hear(const Trajectory& trajectory) {
  if (hints_.Hear(trajectory)) Reconsider(true);
}

void Scout::Reconsider(bool conditions) {
  duty_ = 0;
  settled_ = false;
  if (!conditions) return;
  ungathered_ = 0;
  theories_ = {};
}

bool Scout::Due(Duty duty) const {
  if (duty.stance != Stance::kTrusting) return true;
  // Until the goal is found, a tool that no hint names is likelier than a shortcut.
  return !hints_.empty() && (duty.task != Task::kRetryRest || !best_.empty());
}

Scout::Way Scout::Plan(Random& random) {
  if (settled_) return AtStart() ? best_ : Way();
  for (; duty_ < std::ssize(kDuties); ++duty_) {
    const Duty duty = kDuties[duty_];
    if (!Due(duty)) continue;
    Way way = Perform(duty, chart_.here(), random);
    // What this episode can no longer do, the next may.
    if (way.empty() && !AtStart() && !Perform(duty, chart_.start(), random).empty()) {
      way = EndEpisode(duty.stance, random);
    }
    if (!way.empty()) return way;
  }
  settled_ = AtStart();
  return settled_ ? best_ : EndEpisode(Stance::kSimple, random);
}

Scout::Way Scout::Perform(Duty duty, const Position& from, Random& random) {
  const Theory& theory = TheoryOf(duty.stance, duty.task == Task::kProbe);
  const auto find = [&](const auto& wanted) { return Find(theory, from, {wanted}, random); };
  switch (duty.task) {
    case Task::kExplore:
      return find([&](const Attempt& move) { return move.admitted && chart_.Unknown(move.to); });
    case Task::kFinish: {
      const int last_step = best_.empty() ? brief_.max_steps : static_cast<int>(best_.size()) - 1;
      const Query query = {[&](const Attempt& move) { return Reaches(move); }};
      return search_.Find(chart_, theory, from, last_step, query, random);
    }
    case Task::kProbe:
      return find([&](const Attempt& move) {
        return move.admitted && !chart_.GateOf(move.to).passed() && chart_.GateOf(move.to).killed();
      });
    case Task::kAudit:
      return find([&](const Attempt& move) {
        if (chart_.spot(move.from).tried.Contains(move.action)) return false;
        return move.to == kNowhere ||
               (move.admitted && !chart_.spot(move.to).goal &&
                (chart_.GateOf(move.to).passed() || !chart_.GateOf(move.to).killed()));
      });
    default:
      return Retry(duty, from, random);
  }
}

Scout::Way Scout::Retry(Duty duty, const Position& from, Random& random) {
  const Flags tools = duty.stance == Stance::kTrusting ? hints_.Worthwhile(chart_) : kAllFlags;
  const auto closed = [&](int spot) {
    const Gate& gate = chart_.GateOf(spot);
    return !gate.passed() && gate.failed() && !gate.poisoned() &&
           gate.killed() == (duty.task == Task::kRetryDeadly) &&
           (duty.task != Task::kRetryPromising || chart_.Promising(spot));
  };
  Query query = {[&](const Attempt& move) {
    return move.to != kNowhere && closed(move.to) &&
           chart_.GateOf(move.to).Untried(move.held & tools);
  }};
  const Theory& theory = TheoryOf(duty.stance);
  Way way = Find(theory, from, query, random);
  if (way.empty()) {
    Flags untried = 0;
    for (int spot = 0; spot < chart_.size(); ++spot) {
      if (closed(spot)) untried |= ~chart_.GateOf(spot).Tried();
    }
    untried &= tools & chart_.gifts() & ~from.held;
    for (; way.empty() && untried != 0; untried ^= query.fetch) {
      query.fetch = Lowest(untried);
      way = Find(theory, from, query, random);
    }
  }
  if (way.empty() || from.steps != chart_.here().steps) return way;
  Way detour = Gather(duty.stance, tools, static_cast<int>(way.size()), random);
  return detour.empty() ? way : detour;
}

// One round of retries with everything costs less than one for each property. The detour leaves
// out what may be a poison, and leaves the steps for the errand, so it never prevents that.
Scout::Way Scout::Gather(Stance stance, Flags wanted, int errand, Random& random) {
  const Theory& theory = TheoryOf(stance);
  const Position& here = chart_.here();
  wanted &= chart_.gifts() & ~here.held & ~theory.poisons & ~ungathered_;
  if (wanted == 0) return {};
  const Query query = {.wanted =
                           [&](const Attempt& move) {
                             return move.admitted && (chart_.spot(move.to).gift & wanted) != 0 &&
                                    !chart_.spot(move.to).goal;
                           },
                       .avoid = theory.poisons};
  const int last_step = here.steps + (brief_.max_steps - here.steps - errand) / 2;
  Way way = search_.Find(chart_, theory, here, last_step, query, random);
  if (way.empty()) ungathered_ |= wanted;
  return way;
}

// By the goal or by a death, which costs nothing where no reward is negative.
Scout::Way Scout::EndEpisode(Stance stance, Random& random) {
  const Query query = {[&](const Attempt& move) {
    return Reaches(move) || (move.to != kNowhere && !chart_.EnteredNow(move.to) &&
                             (!move.admitted || !chart_.GateOf(move.to).passed()) &&
                             chart_.GateOf(move.to).Deadly(move.held));
  }};
  return Find(TheoryOf(stance), chart_.here(), query, random);
}

bool Scout::Reaches(const Attempt& attempt) const {
  return attempt.admitted && chart_.spot(attempt.to).goal;
}

Scout::Way Scout::Find(const Theory& theory, const Position& from, const Query& query,
                       Random& random) {
  return search_.Find(chart_, theory, from, brief_.max_steps, query, random);
}

const Theory& Scout::TheoryOf(Stance stance, bool probing) {
  std::optional<Theory>& theory = theories_[2 * static_cast<int>(stance) + (probing ? 1 : 0)];
  if (!theory) {
    // A gate that kills both without its tool and with a poison takes a death for each guess, so
    // that is tried only while there is no other way.
    const Flags tools = stance == Stance::kStrict && best_.empty() ? chart_.gifts() : 0;
    theory.emplace(chart_, hints_, stance, probing ? std::optional(tools) : std::nullopt);
  }
  return *theory;
}

void Scout::Persist(Archive& archive) {
  archive(chart_, hints_, best_, prize_, episode_, plan_, duty_, settled_, ungathered_);
  if (archive.loading()) theories_ = {};
}

}  // namespace dooq::scout
