#pragma once

#include <stdexcept>

namespace dooq {

// A file, option or setting that the user must mend. Exit status 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// An agent or a server broke the rules of the cycle. Exit status 1.
class ProtocolError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The run stopped early, and `dooq resume` can go on with it. Exit status 130.
class Interrupted : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace dooq
