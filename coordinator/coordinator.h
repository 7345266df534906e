#pragma once

#include <memory>

#include "coordinator/run.h"
#include "coordinator/terms.h"

namespace dooq {

// The coordinator of a run in separate processes.
class Coordinator {
 public:
  // Binds the sockets, so that a bad address or key shows before a run's folder is made.
  explicit Coordinator(const Terms& terms);
  ~Coordinator();

  // Conducts the run, calls `conclude` if it is complete, and only then lets the other processes
  // go: Compose may stop every container as soon as one exits.
  void Conduct(Run& run, const std::function<void()>& conclude);

 private:
  struct Sockets;

  Terms terms_;
  std::unique_ptr<Sockets> sockets_;
};

}  // namespace dooq
