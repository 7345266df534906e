#include <fmt/core.h>

#include "cli/command.h"
#include "cli/program.h"
#include "cli/shipped.h"
#include "core/limits.h"

namespace dooq {
namespace {

// The first sentence of the comment that opens the file, up to any colon.
std::string Summarise(const std::filesystem::path& file) {
  Names comment;
  for (const std::string& line : Split(ReadFile(file, limits::kFileBytes), "\n")) {
    if (!line.starts_with('#')) break;
    comment.emplace_back(Trim(line.substr(1)));
  }
  return Split(Split(Join(comment, " ") + " ", ". ")[0], ": ")[0];
}

void ExecuteList(const Arguments& /*arguments*/) {
  std::vector<Names> experiments;
  for (const std::string& name : ShippedNames()) {
    experiments.push_back({"", name, Summarise(ShippedFolder() / (name + ".toml"))});
  }
  std::vector<Names> domains;
  for (const Domain& kind : TheCatalog().domains) domains.push_back({"", kind.name, kind.summary});
  std::vector<Names> learners;
  for (const LearnerKind& kind : TheCatalog().learners) {
    learners.push_back({"", kind.name, kind.summary});
  }
  learners.push_back({"", std::string(kExternal), "A program of your own"});
  fmt::print("Experiments, in {}\n{}\nDomains\n{}\nLearners\n{}", ShippedFolder().string(),
             FormatColumns(experiments), FormatColumns(domains), FormatColumns(learners));
}

}  // namespace

Command ListCommand() {
  return {"list",
          "Show the shipped experiments, the domains and the learners",
          {},
          {"dooq list"},
          ExecuteList};
}

}  // namespace dooq
