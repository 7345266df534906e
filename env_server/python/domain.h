#pragma once

#include "core/domain.h"

namespace dooq {

// Users' Gymnasium and PettingZoo environments. It is not in domains.h, because it has no world
// until a user names one.
Domain PythonDomain();

}  // namespace dooq
