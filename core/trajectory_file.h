#pragma once

#include <vector>

#include "core/settings.h"
#include "core/trajectory.h"

namespace dooq {

// The distinct trajectories in a run's trajectories.csv, in their order. Throws InputError.
std::vector<Trajectory> ReadTrajectoryFile(const File& file);

}  // namespace dooq
