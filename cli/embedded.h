#pragma once

#include "coordinator/books.h"
#include "core/pace.h"

namespace dooq {

// Runs the trials of `books` in this process, with one cycle on each thread. Each gets `pace.lanes`
// lanes. Trials too large for one thread's share of the memory go on with fewer threads.
void RunEmbedded(const Experiment& experiment, Books& books, const Pace& pace, int threads);

}  // namespace dooq
