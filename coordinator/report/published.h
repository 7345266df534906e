#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/experiment.h"

namespace dooq {

// What a paper reports for a shipped experiment, from published/NAME.toml beside it.
struct Published {
  struct Figure {
    int variant = 0;  // In the run. It is about the first world.
    std::string measure;
    int episode = 0;  // Of the evaluation, or 0 for a measure of the whole trial.
    double value = 0;
  };
  // A chart of the paper that the report redraws.
  struct Chart {
    std::string label;
    std::string curve;  // "evaluation.steps" or "training.return".
    Names variants;     // If any are named, the chart is repeated with only those.
  };

  std::string credit;
  std::string note;
  std::vector<Figure> figures;
  std::vector<Chart> charts;
};

// The figures that apply to a run: those of the shipped experiment with its name, for the variants
// whose settings and maps are all as shipped. The seed and the number of trials may differ.
Published FindPublished(const Experiment& run, const std::filesystem::path& shipped_folder,
                        const Catalog& catalog);

}  // namespace dooq
