#pragma once

#include <functional>
#include <vector>

#include "core/files.h"
#include "core/result.h"

namespace dooq {

// results.bin: a record for each finished trial, in the order in which they finished. It ends at
// the first damaged record; the trials after that count as unfinished, and a resume repeats them.
class Journal {
 public:
  Journal(const std::filesystem::path& folder, bool writable);

  void Append(const TrialResult& result);
  void Sync() const { file_.Sync(); }

  [[nodiscard]] bool Has(Job job) const;
  [[nodiscard]] TrialResult Read(Job job) const;
  [[nodiscard]] std::int64_t size() const { return size_; }
  [[nodiscard]] std::uint64_t joint_steps() const { return joint_steps_; }

  // Calls `visit` with each result, ordered by variant and trial.
  void ForEach(const std::function<void(const TrialResult&)>& visit) const;

 private:
  static constexpr std::uint64_t kAbsent = -1;

  // Notes the record that starts at end_.
  void Index(const TrialResult& result);

  Descriptor file_;
  std::vector<std::vector<std::uint64_t>> offsets_;  // By variant and trial.
  std::int64_t size_ = 0;
  std::uint64_t end_ = 0;
  std::uint64_t joint_steps_ = 0;
};

}  // namespace dooq
