#pragma once

#include <chrono>

#include "coordinator/books.h"

namespace dooq {

// Shows on standard error how far a run has come.
class Progress {
 public:
  explicit Progress(const Books& books) : books_(books) {}

  // Call it several times a second.
  void Show();

 private:
  const Books& books_;
  std::chrono::steady_clock::time_point shown_ = std::chrono::steady_clock::now();
};

}  // namespace dooq
