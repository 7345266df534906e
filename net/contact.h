#pragma once

#include <string>

#include "net/address.h"
#include "net/keys.h"

namespace dooq {

// How a process finds its run.
struct Contact {
  Address coordinator;
  Keys keys;
  std::string run;            // Empty for whichever is there.
  std::string seat;           // Empty for any free one.
  double wait_seconds = 120;  // For the coordinator's first answer.

  // From DOOQ_COORDINATOR, DOOQ_KEYS, DOOQ_RUN and DOOQ_SEAT.
  static Contact FromEnvironment();
};

}  // namespace dooq
