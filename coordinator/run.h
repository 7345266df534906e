#pragma once

#include <filesystem>
#include <functional>

#include "coordinator/books.h"

namespace dooq {

// A run's folder, held by this process in order to finish it.
class Run {
 public:
  // Throws InputError if another process holds the folder.
  Run(std::filesystem::path folder, Experiment experiment);

  // Calls `work`, which is to finish the trials of books(), writes the results, and keeps run.json
  // true throughout. Throws Interrupted if `work` returns early, and passes on what it throws.
  void Conduct(const std::function<void()>& work);

  // Counts time that other processes spent on this run's trials.
  void AddSeconds(double seconds) { earlier_seconds_ += seconds; }

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] const Experiment& experiment() const { return experiment_; }
  [[nodiscard]] const RunInfo& info() const { return info_; }
  [[nodiscard]] Books& books() { return books_; }

 private:
  // Holds the folder from before the books open it.
  struct Lock {
    explicit Lock(const std::filesystem::path& folder);
    Descriptor file;
  };

  void Record(const std::string& status, const std::string& error);
  void RecordStop(const std::string& status, const std::string& error);

  std::filesystem::path folder_;
  Experiment experiment_;
  RunInfo info_;
  double earlier_seconds_;
  Lock lock_;
  Books books_;
};

}  // namespace dooq
