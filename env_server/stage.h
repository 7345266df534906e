#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/experiment.h"
#include "core/result.h"

namespace dooq {

// One world as its seats meet it: joint actions go in, and rows of observations come out. Nothing
// else turns concrete state into what an agent receives.
class Stage {
 public:
  // `setup` draws what stays the same for a whole trial.
  Stage(const WorldPlan& plan, Random setup);

  // Starts an episode that is cut off after `max_steps`.
  void Reset(Random& random, int max_steps);

  // Takes one legal action for each seat.
  void Step(std::span<const Action> joint, Random& random);

  // Writes the row of each seat, or in a merged world only that of the first, with `flags` set.
  void Observe(std::span<Word* const> rows, Word flags);

  // As of the last Observe.
  [[nodiscard]] ActionSet legal(int seat) const { return legal_[seat]; }
  [[nodiscard]] bool over() const { return sums_.outcome != Outcome::kRunning; }
  [[nodiscard]] Episode episode() const;
  [[nodiscard]] const World& world() const { return *world_; }

  void Persist(Archive& archive) {
    archive(*world_, max_steps_, sums_, discount_, status_, rewards_, teams_);
  }

 private:
  // The teammates of a seat whose learner needs them.
  struct Team {
    int seat = 0;
    std::vector<int> order;       // In the present state.
    std::vector<Action> actions;  // In the order of the state before.

    void Persist(Archive& archive) { archive(order, actions); }
  };

  void ObserveSeat(int seat, Word* row, Word status);
  [[gnu::noinline]] void ObserveMerged(Word* row, Word flags);
  [[gnu::noinline]] void ObserveTeams(std::span<Word* const> rows);

  const WorldPlan& plan_;
  std::unique_ptr<World> world_;
  int seats_;
  bool merged_;
  double gamma_;
  std::vector<Code> objects_;
  std::vector<ActionSet> legal_;

  int max_steps_ = 0;
  Episode sums_;  // Its returns are sums over the seats.
  double discount_ = 1;
  Word status_ = 0;
  std::vector<double> rewards_;
  std::vector<Team> teams_;
};

}  // namespace dooq
