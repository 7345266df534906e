#include "coordinator/journal.h"

#include <gtest/gtest.h>

#include "tests/support/temporary_folder.h"

namespace dooq {
namespace {

TrialResult ResultOf(Job job) {
  return {.job = job,
          .worlds = {{{{7, Outcome::kSuccess, 1, 0.5}}, {{.episode = 1, .steps = 6}}}},
          .broadcasts = {{3, 0, 0, {{"key.held", 0, 1}}}},
          .joint_steps = 13};
}

TEST(Journal, ListsResultsInOrderWhateverOrderTheyCameIn) {
  const TemporaryFolder folder;
  for (const Job job : {Job{1, 0}, Job{0, 1}, Job{0, 0}, Job{0, 1}}) {
    Journal(folder.path(), true).Append(ResultOf(job));
  }
  std::vector<Job> jobs;
  const Journal journal(folder.path(), false);
  journal.ForEach([&](const TrialResult& result) {
    jobs.push_back(result.job);
    EXPECT_EQ(result.worlds.at(0).training.at(0).discounted, 0.5);
    EXPECT_EQ(result.broadcasts.at(0).trajectory, (Trajectory{{"key.held", 0, 1}}));
  });
  EXPECT_EQ(jobs, (std::vector<Job>{{0, 0}, {0, 1}, {1, 0}}));
  EXPECT_EQ(journal.joint_steps(), 39U);
}

TEST(Journal, KeepsWholeRecordsWhereverItIsTorn) {
  const TemporaryFolder folder;
  const std::filesystem::path file = folder.path() / "results.bin";
  Journal(folder.path(), true).Append(ResultOf({0, 0}));
  const std::uintmax_t first = std::filesystem::file_size(file);
  for (std::uintmax_t kept = 0; kept < first; kept += 5) {
    Journal(folder.path(), true).Append(ResultOf({0, 1}));
    ASSERT_TRUE(Journal(folder.path(), false).Has({0, 1}));
    std::filesystem::resize_file(file, first + kept);
    const Journal torn(folder.path(), false);
    EXPECT_TRUE(torn.Has({0, 0}));
    EXPECT_FALSE(torn.Has({0, 1}));
  }
}

}  // namespace
}  // namespace dooq
