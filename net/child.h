#pragma once

#include <sys/types.h>

#include <map>
#include <optional>
#include <string>

#include "core/text.h"

namespace dooq {

// A program to start, without a shell.
struct Launch {
  Names command;
  std::string directory;                         // Empty for the present one.
  std::map<std::string, std::string> variables;  // Added to the environment.
};

// How a process ended.
struct Exit {
  bool signalled = false;
  int code = 0;  // Its exit status, or the signal.

  // "exited with status 3", or "was killed by signal 9 (Killed)".
  [[nodiscard]] std::string Describe() const;
};

// A process in a group of its own, so that Ctrl-C reaches only its parent. Its standard output goes
// to standard error. The kernel kills the group when this object goes or this process dies.
class Child {
 public:
  // Throws InputError if the program cannot be started.
  explicit Child(const Launch& launch);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  // Nothing while it runs.
  [[nodiscard]] std::optional<Exit> Poll() const;

 private:
  pid_t pid_ = 0;
  int lifeline_ = -1;
};

// The path of this program.
std::string OwnProgram();

}  // namespace dooq
