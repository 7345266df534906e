#include "cli/playback.h"

#include <fmt/core.h>

#include <algorithm>

#include "cli/program.h"
#include "core/error.h"

namespace dooq {
namespace {

bool IsExternal(const SeatPlan& seat) {
  return seat.brief && seat.brief->agent.learner == kExternal;
}

bool UsesTrajectories(const SeatPlan& seat) {
  return seat.brief && seat.brief->agent.trajectories != TrajectoryMode::kOff;
}

bool Shares(const SeatPlan& seat) { return seat.brief && seat.brief->agent.shares(); }

// Where the agents of a world start in a snapshot.
std::size_t FirstAgent(const Variant& variant, int world) {
  std::size_t first = 0;
  for (const WorldPlan& earlier : std::span(variant.worlds).first(world)) {
    first += earlier.merged() ? 1 : earlier.seats.size();
  }
  return first;
}

}  // namespace

Playback::Playback(const Experiment& experiment, Job job, int world)
    : experiment_(experiment),
      job_(job),
      world_(world),
      plan_(experiment.variants[job.variant].worlds[world]),
      stage_(plan_, Random(WorldSeed(experiment, job.trial, plan_).With("setup"))),
      joint_(plan_.seats.size()) {}

bool Playback::external() const { return std::ranges::any_of(plan_.seats, IsExternal); }

bool Playback::MayRunOptions() const {
  return !external() && std::ranges::any_of(plan_.seats, UsesTrajectories);
}

void Playback::Cast(const Snapshot* policies) {
  if (external()) {
    throw InputError(fmt::format(
        "an external agent plays in world '{}', and only it can read its policy", plan_.name));
  }
  std::size_t next = FirstAgent(experiment_.variants[job_.variant], world_);
  for (const SeatPlan& seat : plan_.seats) {
    if (!seat.brief) continue;
    const SeatBrief& brief = *seat.brief;
    const LearnerKind& kind =
        *std::ranges::find(TheCatalog().learners, brief.agent.learner, &LearnerKind::name);
    players_.push_back(std::make_unique<Player>(
        kind, brief, SeatSeed(experiment_, job_.trial, plan_, brief.seat)));
    if (policies != nullptr) Archive::Load(policies->agents.at(next++), *players_.back());
    players_.back()->RewindEvaluation();
    row_starts_.push_back(rows_.emplace_back(brief.RowWords()).data());
  }
}

Episode Playback::Replay(const Tape& tape, const Watcher& watch) {
  if (tape.evaluation) {
    EvaluationStreams streams(experiment_, job_.trial, plan_, tape.episodes);
    stage_.Reset(streams.starts, plan_.evaluation_max_steps);
    return Play(streams.chance, true, tape.actions, watch);
  }
  // Fresh agents that hear nobody repeat the first episode exactly, and know their options.
  if (tape.episodes == 0 && MayRunOptions() && std::ranges::none_of(plan_.seats, Shares)) {
    Cast(nullptr);
  }
  Random chance = tape.chance;
  stage_.Reset(chance, plan_.max_steps);
  return Play(chance, false, tape.actions, watch);
}

Episode Playback::Evaluate(EvaluationStreams& streams, const Watcher& watch) {
  stage_.Reset(streams.starts, plan_.evaluation_max_steps);
  return Play(streams.chance, true, {}, watch);
}

Episode Playback::Play(Random& chance, bool evaluating, std::span<const std::uint8_t> tape,
                       const Watcher& watch) {
  bool watching = static_cast<bool>(watch);
  while (!stage_.over()) {
    if (!players_.empty()) {
      AskPlayers(evaluating);
    } else if (tape.size() >= joint_.size()) {
      std::ranges::copy(tape.first(joint_.size()), joint_.begin());
      tape = tape.subspan(joint_.size());
    } else {
      return stage_.episode();
    }
    watching = watching && watch(Shoot());
    stage_.Step(joint_, chance);
  }
  if (watching) watch(Shoot());
  return stage_.episode();
}

void Playback::AskPlayers(bool evaluating) {
  stage_.Observe(row_starts_, evaluating ? row::kEvaluating : 0);
  for (std::size_t i = 0; i < players_.size(); ++i) joint_[i] = players_[i]->Play(row_starts_[i]);
  if (plan_.merged()) SplitAnswer(plan_.blueprint->model, joint_[0], joint_);
}

Frame Playback::Shoot() const {
  Frame frame{stage_.world().Draw(), stage_.episode()};
  std::vector<Code> objects(plan_.blueprint->model.CountObjects());
  for (std::size_t seat = 0; seat < plan_.seats.size(); ++seat) {
    const Abstraction& kappa = plan_.seats[seat].kappa;
    stage_.world().Look(static_cast<int>(seat), objects);
    kappa.Apply(objects, frame.states.emplace_back(kappa.layout().words).data());
    const bool known = seat < players_.size() && !stage_.over();
    frame.options.push_back(known ? players_[seat]->learner().RunningOption() : "");
  }
  if (!stage_.over()) frame.actions = joint_;
  return frame;
}

}  // namespace dooq
