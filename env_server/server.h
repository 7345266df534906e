#pragma once

#include <optional>

#include "core/experiment.h"
#include "net/contact.h"

namespace dooq {

struct ServerAddresses {
  std::optional<Address> listen;     // By default on the coordinator's terms.
  std::optional<Address> advertise;  // Where agents reach it, if a router is in between.
};

// The environment server's process: joins a run, and serves its cycle until the run is complete.
void ServeWorlds(const Contact& contact, const ServerAddresses& addresses, const Catalog& catalog);

}  // namespace dooq
