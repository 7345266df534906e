#pragma once

#include "cli/command.h"
#include "core/experiment.h"

namespace dooq {

// FILE, and the options that change its settings.
Parameters ExperimentParameters();
Experiment ReadExperiment(const Arguments& arguments);

}  // namespace dooq
