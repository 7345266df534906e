#include "agent/process.h"
#include "cli/network_arguments.h"
#include "cli/program.h"

namespace dooq {
namespace {

void ExecuteAgent(const Arguments& arguments) {
  const std::vector<LearnerKind>& learners = TheCatalog().learners;
  Names names;
  for (const LearnerKind& kind : learners) names.push_back(kind.name);
  const std::string external = arguments.Choice("--learner", names, "dooq");
  PlaySeat(ReadContact(arguments),
           {learners, *std::ranges::find(learners, external, &LearnerKind::name)});
}

}  // namespace

Command AgentCommand() {
  const Parameters own = {
      {"--seat", "NAME", "The seat to take, such as river or goldmine/2; by default any free one"},
      {"--learner", "NAME", "What to play a seat with whose learner is external; by default dooq"}};
  return {"agent",
          "Play one seat of a coordinator's run",
          ContactParameters() + own,
          {"dooq agent", "dooq agent --coordinator lab1:7447 --keys keys --seat river"},
          ExecuteAgent};
}

}  // namespace dooq
