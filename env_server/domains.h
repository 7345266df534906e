#pragma once

#include <vector>

#include "core/domain.h"

// The built-in domains, each in its own file or folder in domains/. Listing one here offers it to
// experiments and enrols it in the generic tests.
namespace dooq {

Domain GoldmineDomain();
Domain GridworldDomain();
Domain MazeDomain();
Domain PredatorPreyDomain();

inline std::vector<Domain> BuiltInDomains() {
  return {
      GoldmineDomain(),
      GridworldDomain(),
      MazeDomain(),
      PredatorPreyDomain(),
  };
}

}  // namespace dooq
