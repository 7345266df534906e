#pragma once

#include <string>
#include <vector>

#include "coordinator/report/film.h"
#include "coordinator/report/findings.h"
#include "coordinator/report/published.h"
#include "coordinator/run_folder.h"

namespace dooq {

// report.html: the files of page/ and Chart.js, around the run's figures as JSON.
std::string FormatPage(const Experiment& experiment, const RunInfo& info, const Findings& findings,
                       const std::vector<Film>& films, const Published& published);

}  // namespace dooq
