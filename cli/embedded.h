#pragma once

#include "coordinator/books.h"
#include "core/pace.h"

namespace dooq {

// Runs the trials of `books` in this process, with one cycle on each thread. Each gets `pace.lanes`
// lanes and an equal share of the memory.
void RunEmbedded(const Experiment& experiment, Books& books, Pace pace, int threads);

}  // namespace dooq
