#pragma once

namespace dooq {

// Parses the command line and runs the command that it names. Returns 2 if it cannot be parsed.
int Dispatch(int argc, char** argv);

}  // namespace dooq
