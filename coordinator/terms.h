#pragma once

#include "core/pace.h"
#include "net/address.h"
#include "net/keys.h"

namespace dooq {

// Where a coordinator listens, and how long it waits. None of it changes a result.
struct Terms {
  Address listen;
  Keys keys;
  Pace pace;
  bool launch = false;            // Start the server and the agents on this machine.
  double wait_seconds = 300;      // For everyone to join.
  double grace_seconds = 30;      // For a lost process to come back or be replaced.
  double patience_seconds = 600;  // For the answer of an agent that is connected.
};

}  // namespace dooq
