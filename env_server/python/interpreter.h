#pragma once

#include <memory>
#include <optional>
#include <string>

#include "dooq/worlds.pb.h"
#include "net/channel.h"
#include "net/child.h"

namespace dooq {

// A Python process that holds users' environments, and belongs to one thread.
class Interpreter {
 public:
  // This thread's process of a Python program, which starts on first use. Throws InputError.
  static std::shared_ptr<Interpreter> Of(const std::string& program);

  explicit Interpreter(std::string program);

  // The number for a new environment.
  std::uint32_t Reserve() { return ++environments_; }
  // The process hears of it with the next call.
  void Close(std::uint32_t env) { closed_.push_back(env); }

  // Throws ProtocolError with the environment's error, or if no answer comes within `patience`.
  void Call(wire::EnvCall& call, wire::EnvAnswer& answer, int patience_seconds);

 private:
  std::string_view Receive(int patience_seconds);

  std::string program_;
  std::optional<Channel> channel_;
  std::optional<Child> child_;
  std::uint32_t environments_ = 0;
  std::vector<std::uint32_t> closed_;
};

}  // namespace dooq
