#include "cli/experiment_arguments.h"

#include <limits>

#include "cli/program.h"
#include "cli/shipped.h"
#include "core/limits.h"

namespace dooq {

Parameters ExperimentParameters() {
  return {{"FILE", "", "An experiment file, or the name of a shipped experiment"},
          {"--trials", "N", "Repeat each variant N times"},
          {"--seed", "N", "The seed that all random numbers derive from"},
          {"--variant", "NAME", "Take only this variant; may be repeated", true},
          {"--set", "KEY=VALUE", "Change a setting, as in agent.gamma=0.8; may be repeated", true}};
}

Experiment ReadExperiment(const Arguments& arguments) {
  Overrides overrides{.variants = arguments.Texts("--variant")};
  for (const std::string& edit : arguments.Texts("--set")) {
    overrides.edits.push_back({edit, "--set " + edit});
  }
  const auto number = [&](const std::string& key, std::int64_t min, std::int64_t max) {
    const std::string option = "--" + key;
    if (!arguments.Has(option)) return;
    overrides.edits.push_back(
        {key + "=" + std::to_string(arguments.Integer(option, 0, min, max)), option});
  };
  number("trials", 1, limits::kTrials);
  number("seed", 0, std::numeric_limits<std::int64_t>::max());
  return ReadExperiment(FindExperiment(arguments.Text("FILE")), TheCatalog(), overrides);
}

}  // namespace dooq
