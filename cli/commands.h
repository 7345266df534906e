#pragma once

#include <vector>

#include "cli/command.h"

// The commands of dooq, each in its own file in commands/.
namespace dooq {

// In the order of --help.
std::vector<Command> Commands();

}  // namespace dooq
