#include "tests/support/sandbox.h"

#include <algorithm>

namespace dooq {

Bundle SampleWorld(const std::string& domain, const std::string& learner) {
  const std::string setting = "agent.learner = " + Literal(learner);
  const std::string file = DOOQ_SOURCE_DIR "/tests/playthroughs/" + domain + ".toml";
  if (!std::filesystem::exists(file)) {
    return {setting + "\n[[world]]\ndomain = " + Literal(domain) + "\n", {}};
  }
  return ReadExperiment(file, ExampleCatalog(), {.edits = {{setting, "--set"}}}).used;
}

Sandbox::Sandbox(const Bundle& bundle, std::uint64_t seed)
    : experiment_(ReadExperiment(bundle, ExampleCatalog())),
      random_(Seed().With(seed)),
      world_(plan().blueprint->Make(random_)),
      rewards_(seats()) {
  Reset();
}

std::vector<Action> Sandbox::PickJoint() {
  std::vector<Action> joint(seats());
  for (int seat = 0; seat < seats(); ++seat) joint[seat] = Legal(seat).Pick(random_);
  return joint;
}

ActionSet Sandbox::Legal(int seat) const {
  std::vector<Code> objects(model().CountObjects());
  return world_->Look(seat, objects).legal;
}

std::vector<Word> Sandbox::State(int seat) const {
  const Abstraction& kappa = plan().seats[seat].kappa;
  std::vector<Code> objects(model().CountObjects());
  std::vector<Word> state(kappa.layout().words);
  world_->Look(seat, objects);
  kappa.Apply(objects, state.data());
  return state;
}

std::string Sandbox::Describe(int seat) const {
  return plan().seats[seat].kappa.layout().Describe(State(seat));
}

std::vector<Cell> Sandbox::Cells(const std::string& kind) const {
  std::vector<Cell> cells;
  for (const Piece& piece : world_->Draw().pieces) {
    if (piece.kind == kind) cells.push_back(piece.cell);
  }
  return cells;
}

std::vector<Word> MakeRow(Status status, double reward, ActionSet legal,
                          const std::vector<Word>& state, const std::vector<Word>& team) {
  std::vector<Word> row = {static_cast<Word>(status), std::bit_cast<Word>(reward), legal.bits()};
  std::ranges::copy(state, std::back_inserter(row));
  std::ranges::copy(team, std::back_inserter(row));
  return row;
}

std::string TestName(std::string name) {
  std::ranges::replace(name, '-', '_');
  return name;
}

}  // namespace dooq
