#include <fmt/core.h>

#include <set>

#include "cli/check/rules.h"
#include "cli/command.h"
#include "cli/program.h"
#include "cli/shipped.h"
#include "core/error.h"

namespace dooq {
namespace {

// Small, so that what an agent learns soon shows in its actions. Not every action is always legal,
// and the second variant has wider rows.
constexpr const char* kCheckExperiment = R"(
agent = { epsilon = 0.3, epsilon_decay = 0.99, trajectories = "share", window = 2 }
[[world]]
domain = "goldmine"
width = 2
height = 2
north_walls = []
miners = 2
gold = 2
seat.1.learner = "external"
[[variant]]
name = "small"
[[variant]]
name = "wide"
world.gold = 30
)";

Candidate ReadCandidate(const Arguments& arguments) {
  const std::string file = arguments.Text("--experiment");
  Candidate candidate{.command = arguments.Texts("COMMAND"),
                      .experiment = file.empty()
                                        ? ReadExperiment(Bundle{kCheckExperiment, {}}, TheCatalog())
                                        : ReadExperiment(FindExperiment(file), TheCatalog()),
                      .wait_seconds = arguments.Number("--wait", 15, 1, 1e6)};
  Names external;
  const std::vector<Post>& posts = candidate.experiment.posts;
  for (const Post& post : posts) {
    if (post.external) external.push_back(post.name);
  }
  if (external.empty()) throw InputError(file + " has no seat with learner = \"external\"");
  const std::string seat = arguments.Choice("--seat", external, external[0]);
  candidate.post = static_cast<int>(std::ranges::find(posts, seat, &Post::name) - posts.begin());
  return candidate;
}

enum class RuleVerdict { kHolds, kFails, kSkipped };

RuleVerdict JudgeRule(const AgentRule& rule, Exam& exam, const std::set<std::string_view>& held) {
  const auto print = [&](std::string_view verdict, std::string_view remark) {
    fmt::print("{:<6}{:<12}{}{}\n", verdict, rule.name, rule.demand, remark);
    std::fflush(stdout);
  };
  try {
    for (const std::string& need : Split(rule.needs, " ")) {
      if (!need.empty() && !held.contains(need)) throw Exemption(fmt::format("needs '{}'", need));
    }
    rule.check(exam);
    print("ok", "");
    return RuleVerdict::kHolds;
  } catch (const Exemption& reason) {
    print("skip", fmt::format(" ({})", reason.what()));
    return RuleVerdict::kSkipped;
  } catch (const Breach& breach) {
    print("FAIL", fmt::format("\n{0:18}But {1}.\n{0:18}{2}", "", breach.what(), rule.remedy));
    exam.rig.reset();  // The next rule gets a sound process.
    return RuleVerdict::kFails;
  }
}

void ExecuteCheckAgent(const Arguments& arguments) {
  const Candidate candidate = ReadCandidate(arguments);
  Exam exam{.candidate = candidate};
  const auto& briefs = candidate.experiment.posts[candidate.post].briefs;
  for (int variant = 0; variant < std::ssize(briefs); ++variant) {
    if (briefs[variant]) exam.variants.push_back(variant);
  }
  std::set<std::string_view> held;
  Names broken;
  for (const AgentRule& rule : AgentRules()) {
    const RuleVerdict verdict = JudgeRule(rule, exam, held);
    if (verdict == RuleVerdict::kHolds) held.insert(rule.name);
    if (verdict == RuleVerdict::kFails) broken.emplace_back(rule.name);
  }
  if (!broken.empty()) throw ProtocolError("the agent breaks these rules: " + Join(broken));
  fmt::print("The agent keeps to the protocol: {} rules hold, and {} do not apply.\n", held.size(),
             AgentRules().size() - held.size());
}

}  // namespace

Command CheckAgentCommand() {
  return {
      "check-agent",
      "Play a custom agent through every rule of the protocol",
      {{"COMMAND", "", "The agent's program and its arguments, after --", true},
       {"--experiment", "FILE", "Check it in a seat of this experiment; by default in Goldmine"},
       {"--seat", "NAME", "Which external seat of the experiment; by default the first"},
       {"--wait", "SECONDS", "How long the agent may take to start or answer; by default 15"}},
      {"dooq check-agent -- python3 agent.py", "dooq check-agent -- dooq agent"},
      ExecuteCheckAgent};
}

}  // namespace dooq
