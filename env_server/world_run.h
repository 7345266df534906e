#pragma once

#include <span>
#include <vector>

#include "env_server/desk.h"
#include "env_server/stage.h"

namespace dooq {

// What a world waits for. A round serves the worlds of a trial that are in its lowest phase.
enum class Phase : std::uint8_t {
  kClosing,     // The seats have yet to see the last observation of a training episode.
  kEvaluating,  // The actions of an evaluation episode.
  kTraining,    // The actions of a training episode.
  kDone,
};

// The root of the random streams of one world in one trial. Variants share it.
Seed WorldSeed(const Experiment& experiment, int trial, const WorldPlan& plan);
Seed SeatSeed(const Experiment& experiment, int trial, const WorldPlan& plan, int seat);

// The streams of the evaluation that follows `episodes` training episodes.
struct EvaluationStreams {
  EvaluationStreams(const Experiment& experiment, int trial, const WorldPlan& plan, int episodes);

  Random starts;
  Random chance;
};

// A central controller's answer is a number with one digit for each seat.
[[gnu::noinline]] void SplitAnswer(const Model& model, Action answer, std::span<Action> joint);

// One world through one trial: its training episodes, and the evaluations between them.
class WorldRun {
 public:
  WorldRun(const Experiment& experiment, Job job, int world, std::span<Desk> desks, int lane);

  // Puts the seats' rows on their desks for the next round, or marks them idle.
  void Show();
  void Rest();
  // Show, for a world that is shown already.
  void Refresh() { stage_.Observe(rows_, phase_ == Phase::kEvaluating ? row::kEvaluating : 0); }

  // Takes the answers to the rows shown. Returns whether the episode goes on.
  bool Advance();

  [[nodiscard]] Phase phase() const { return phase_; }
  [[nodiscard]] bool shown() const { return shown_; }
  [[nodiscard]] const WorldPlan& plan() const { return plan_; }
  [[nodiscard]] WorldResult& result() { return result_; }
  [[nodiscard]] int episodes() const { return static_cast<int>(result_.training.size()); }
  [[nodiscard]] std::uint64_t joint_steps() const { return joint_steps_; }

  void Persist(Archive& archive) {
    archive(stage_, phase_, chance_, starts_, evaluation_chance_, evaluation_, evaluated_, result_,
            joint_steps_, taping_);
  }

 private:
  void ReadActions();
  [[noreturn, gnu::noinline]] void RefuseAction(int seat) const;
  void StartTape(bool wanted);
  [[gnu::noinline]] void ExtendTape();
  void StartTraining();
  [[gnu::noinline]] void FinishTraining();
  void StartEvaluation();
  [[gnu::noinline]] void FinishEvaluationEpisode();

  const Experiment& experiment_;
  Job job_;
  const WorldPlan& plan_;
  Seed seed_;
  int lane_;
  // Of the seats that have an agent: all of them, or the first of a merged world.
  std::vector<Desk*> desks_;
  std::vector<Word*> rows_;

  const Action* merged_answer_ = nullptr;
  std::vector<const Action*> answers_;  // By seat. In a merged world they point into joint_.
  std::vector<Action> joint_;
  bool shown_ = false;

  Stage stage_;
  Phase phase_ = Phase::kTraining;
  Random chance_;
  Random starts_;  // Of evaluation episodes.
  Random evaluation_chance_;
  Evaluation evaluation_;  // Sums over the episodes so far.
  int evaluated_ = 0;
  WorldResult result_;
  std::uint64_t joint_steps_ = 0;
  bool taping_ = false;  // The present episode goes on the last of the result's tapes.
};

}  // namespace dooq
