#pragma once

#include "cli/command.h"

namespace dooq {

// Such as "dooq merge [OPTIONS] DIR...".
std::string Synopsis(const Command& command);

// The options that every command takes.
Parameters CommonParameters();

// Parses the command line and runs the command that it names. Throws InputError if it cannot.
void Dispatch(int argc, char** argv);

}  // namespace dooq
