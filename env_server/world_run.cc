#include "env_server/world_run.h"

#include <fmt/core.h>

#include "core/error.h"
#include "core/unroll.h"

namespace dooq {

Seed WorldSeed(const Experiment& experiment, int trial, const WorldPlan& plan) {
  return Seed(experiment.seed).With(trial).With(plan.name);
}

Seed SeatSeed(const Experiment& experiment, int trial, const WorldPlan& plan, int seat) {
  return WorldSeed(experiment, trial, plan).With("seat").With(seat);
}

EvaluationStreams::EvaluationStreams(const Experiment& experiment, int trial, const WorldPlan& plan,
                                     int episodes) {
  const Seed seed = WorldSeed(experiment, trial, plan).With("evaluation").With(episodes);
  const bool fixed = plan.blueprint->facts.fixed_evaluation_starts;
  starts = Random((fixed ? Seed(experiment.seed).With(plan.name) : seed).With("starts"));
  chance = Random(seed);
}

void SplitAnswer(const Model& model, Action answer, std::span<Action> joint) {
  for (std::size_t seat = 0; seat + 1 < joint.size(); ++seat) {
    const auto base = static_cast<Action>(model.seats[seat].actions.size());
    joint[seat] = answer % base;
    answer /= base;
  }
  joint.back() = answer;
}

WorldRun::WorldRun(const Experiment& experiment, Job job, int world, std::span<Desk> desks,
                   int lane)
    : experiment_(experiment),
      job_(job),
      plan_(experiment.variants[job.variant].worlds[world]),
      seed_(WorldSeed(experiment, job.trial, plan_)),
      lane_(lane),
      joint_(plan_.seats.size()),
      stage_(plan_, Random(seed_.With("setup"))),
      chance_(seed_.With("chance")) {
  for (const SeatPlan& seat : plan_.seats) {
    if (!seat.brief) continue;
    Desk& desk = desks[seat.post];
    desks_.push_back(&desk);
    rows_.push_back(desk.Row(lane).data());
    answers_.push_back(&desk.answer.actions[lane]);
  }
  if (plan_.merged()) {
    merged_answer_ = answers_[0];
    answers_.clear();
    for (const Action& action : joint_) answers_.push_back(&action);
  }
  if (plan_.evaluate_first && experiment.evaluate_every > 0) {
    StartEvaluation();
  } else {
    StartTraining();
  }
}

void WorldRun::Show() {
  Refresh();
  if (std::exchange(shown_, true)) return;
  for (Desk* desk : desks_) ++desk->busy;
}

void WorldRun::Rest() {
  if (!std::exchange(shown_, false)) return;
  for (Word* row : rows_) row[row::kStatus] = static_cast<Word>(Status::kIdle);
  for (Desk* desk : desks_) --desk->busy;
}

bool WorldRun::Advance() {
  if (phase_ == Phase::kClosing) {
    FinishTraining();
    return false;
  }
  ReadActions();
  if (taping_) ExtendTape();
  const bool training = phase_ == Phase::kTraining;
  stage_.Step(joint_, training ? chance_ : evaluation_chance_);
  if (!stage_.over()) return true;
  joint_steps_ += stage_.episode().steps;
  if (training) {
    phase_ = Phase::kClosing;
  } else {
    FinishEvaluationEpisode();
  }
  return false;
}

void WorldRun::ReadActions() {
  if (merged_answer_ != nullptr) SplitAnswer(plan_.blueprint->model, *merged_answer_, joint_);
  WithCount<3>(static_cast<int>(joint_.size()), [&](auto seats) {
    Times(seats, [&](int seat) {
      joint_[seat] = *answers_[seat];
      if (!stage_.legal(seat).Contains(joint_[seat])) RefuseAction(seat);
    });
  });
}

void WorldRun::RefuseAction(int seat) const {
  const Names& actions = plan_.blueprint->model.seats[seat].actions;
  const auto name = [&](Action action) {
    const bool known = action >= 0 && action < std::ssize(actions);
    return known ? fmt::format("{} ({})", action, actions[action]) : std::to_string(action);
  };
  Names legal;
  for (const Action action : stage_.legal(seat)) legal.push_back(name(action));
  throw ProtocolError(fmt::format(
      "agent '{}' chose the illegal action {} in variant '{}', trial {}, {}episode {}, step {}; "
      "choose one of: {}",
      experiment_.posts[plan_.seats[seat].post].name, name(joint_[seat]),
      experiment_.variants[job_.variant].name, job_.trial,
      phase_ == Phase::kEvaluating ? "the evaluation before " : "", episodes() + 1,
      stage_.episode().steps + 1, Join(legal)));
}

void WorldRun::StartTape(bool wanted) {
  taping_ = wanted && job_.trial == 0;
  if (taping_) result_.tapes.push_back({episodes(), phase_ == Phase::kEvaluating, chance_, {}});
}

void WorldRun::ExtendTape() {
  std::vector<std::uint8_t>& actions = result_.tapes.back().actions;
  actions.insert(actions.end(), joint_.begin(), joint_.end());
  taping_ = actions.size() < Tape::kSteps * joint_.size();
}

void WorldRun::StartTraining() {
  phase_ = episodes() == experiment_.episodes ? Phase::kDone : Phase::kTraining;
  if (phase_ == Phase::kDone) return;
  const bool last = episodes() + 1 == experiment_.episodes && experiment_.evaluate_every == 0;
  StartTape(episodes() == 0 || last);
  stage_.Reset(chance_, plan_.max_steps);
}

void WorldRun::FinishTraining() {
  result_.training.push_back(stage_.episode());
  const int every = experiment_.evaluate_every;
  if (every > 0 && (episodes() % every == 0 || episodes() == experiment_.episodes)) {
    StartEvaluation();
  } else {
    StartTraining();
  }
}

void WorldRun::StartEvaluation() {
  phase_ = Phase::kEvaluating;
  const EvaluationStreams streams(experiment_, job_.trial, plan_, episodes());
  starts_ = streams.starts;
  evaluation_chance_ = streams.chance;
  StartTape(episodes() == experiment_.episodes);
  evaluated_ = 0;
  evaluation_ = {.episode = episodes(), .optimal = true};
  for (const Desk* desk : desks_) {
    evaluation_.entries += static_cast<double>(desk->sizes[lane_].entries);
  }
  evaluation_.entries /= static_cast<double>(desks_.size());
  stage_.Reset(starts_, plan_.evaluation_max_steps);
}

void WorldRun::FinishEvaluationEpisode() {
  taping_ = false;
  const Episode episode = stage_.episode();
  evaluation_.steps += episode.steps;
  evaluation_.total += episode.total;
  evaluation_.discounted += episode.discounted;
  evaluation_.optimal = evaluation_.optimal && episode.outcome == Outcome::kSuccess &&
                        episode.steps == plan_.blueprint->facts.optimal_steps;
  if (++evaluated_ < plan_.evaluation_episodes) {
    return stage_.Reset(starts_, plan_.evaluation_max_steps);
  }
  for (double* sum : {&evaluation_.steps, &evaluation_.total, &evaluation_.discounted}) {
    *sum /= evaluated_;
  }
  result_.evaluations.push_back(evaluation_);
  StartTraining();
}

}  // namespace dooq
