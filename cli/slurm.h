#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/text.h"

namespace dooq {

// Hands the shards of a run, and their merge, to Slurm. The batch scripts are constant: folders
// and options reach them as arguments, and so stay text.
class Slurm {
 public:
  // `options` are the user's, for sbatch. Throws InputError if they cannot work.
  Slurm(const std::filesystem::path& folder, Names options);

  [[nodiscard]] std::filesystem::path ShardFolder(int index) const;
  [[nodiscard]] std::filesystem::path LogFolder() const;

  // Both return the job's id, and throw InputError if Slurm does not take the job.
  // `means` are options of `dooq resume`. At most `at_once` shards run at a time, unless it is 0.
  [[nodiscard]] std::string SubmitShards(const std::vector<int>& indices, int at_once,
                                         const Names& means) const;
  // The merge waits for the job `after`, unless that is empty.
  [[nodiscard]] std::string SubmitMerge(const std::string& after) const;

 private:
  struct Batch;
  [[nodiscard]] std::string Submit(const Batch& batch) const;

  std::filesystem::path folder_;
  Names options_;
};

}  // namespace dooq
