#pragma once

#include <chrono>
#include <optional>

#include "coordinator/books.h"

namespace dooq {

// Shows on standard error how far a run has come: a bar on a terminal, and elsewhere a line now
// and then.
class Progress {
 public:
  explicit Progress(const Books& books) : books_(books) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  // Call it several times a second.
  void Show();

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] std::string Figures(double done, double seconds) const;

  const Books& books_;
  Clock::time_point start_ = Clock::now();
  // The share done when it was first shown, so that a resumed run counts only its own work.
  std::optional<double> first_;
  double next_line_ = 10;  // Seconds after the start.
};

}  // namespace dooq
