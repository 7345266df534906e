#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tests/example/catalog.h"

namespace dooq {

// The [[world]] table with which the generic tests enrol a domain: the file of its name in
// tests/playthroughs, or else its defaults.
Bundle SampleWorld(const std::string& domain, const std::string& learner = "dooq");

// The first world of an experiment, stepped by hand.
class Sandbox {
 public:
  explicit Sandbox(const Bundle& bundle, std::uint64_t seed = 1);
  // `keys` are the lines of a [[world]] table.
  explicit Sandbox(const std::string& keys, std::uint64_t seed = 1)
      : Sandbox(Bundle{"[[world]]\n" + keys, {}}, seed) {}

  [[nodiscard]] const WorldPlan& plan() const { return experiment_.variants[0].worlds[0]; }
  [[nodiscard]] const Model& model() const { return plan().blueprint->model; }
  [[nodiscard]] int seats() const { return static_cast<int>(plan().seats.size()); }
  [[nodiscard]] const std::vector<double>& rewards() const { return rewards_; }
  [[nodiscard]] World& world() const { return *world_; }
  Random& random() { return random_; }

  void Reset() { world_->Reset(random_); }
  Outcome Step(const std::vector<Action>& joint) { return world_->Step(joint, random_, rewards_); }
  std::vector<Action> PickJoint();

  [[nodiscard]] ActionSet Legal(int seat) const;
  [[nodiscard]] std::vector<Word> State(int seat) const;
  [[nodiscard]] std::string Describe(int seat) const;
  // Where the pieces of one kind are, in id order.
  [[nodiscard]] std::vector<Cell> Cells(const std::string& kind) const;

 private:
  Experiment experiment_;
  Random random_;
  std::unique_ptr<World> world_;
  std::vector<double> rewards_;
};

// A row for a learner. `team` holds each teammate's legal actions and last action.
std::vector<Word> MakeRow(Status status, double reward, ActionSet legal,
                          const std::vector<Word>& state, const std::vector<Word>& team = {});

// The name of a domain or learner as GoogleTest allows it in that of a test.
std::string TestName(std::string name);

}  // namespace dooq
