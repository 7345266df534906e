#include "coordinator/shards.h"

#include <fmt/core.h>

#include <algorithm>

#include "coordinator/run.h"
#include "coordinator/snapshot_file.h"
#include "core/error.h"
#include "core/limits.h"

namespace dooq {
namespace {

namespace fs = std::filesystem;

struct Part {
  std::string folder;
  RunInfo info;
};

std::string FirstDifference(const Part& part, const Part& other) {
  const auto lines = [](const Part& of) {
    return Split(ReadFile(fs::path(of.folder) / "experiment.toml", limits::kFileBytes), "\n");
  };
  const Names ours = lines(part);
  const Names theirs = lines(other);
  const auto [our, their] = std::ranges::mismatch(ours, theirs);
  if (our == ours.end() && their == theirs.end()) return "their maps differ";
  if (our == ours.end() || their == theirs.end()) return "one experiment.toml goes on for longer";
  return fmt::format("line {} of experiment.toml is '{}', not '{}'", our - ours.begin() + 1, *our,
                     *their);
}

void CheckMatch(const Part& part, const Part& first) {
  const auto refuse = [&](const std::string& cause) {
    throw InputError(
        fmt::format("{} does not belong with {}: {}", part.folder, first.folder, cause));
  };
  if (part.info.experiment != first.info.experiment) refuse(FirstDifference(part, first));
  if (part.info.version != first.info.version) {
    refuse(fmt::format("it is from dooq {}, not {}", part.info.version, first.info.version));
  }
  if (part.info.shard.count != first.info.shard.count) {
    refuse(fmt::format("it is one of {} shards, not of {}", part.info.shard.count,
                       first.info.shard.count));
  }
}

void CheckEachOnce(const std::vector<Part>& parts, int trials) {
  const int count = parts[0].info.shard.count;
  if (count > trials) {
    throw InputError(parts[0].folder + "/run.json is damaged: it has more shards than trials");
  }
  std::vector<const Part*> holders(count);
  for (const Part& part : parts) {
    if (const Part* earlier = std::exchange(holders[part.info.shard.index], &part)) {
      throw InputError(fmt::format("shard {}/{} is given twice, as {} and as {}",
                                   part.info.shard.index, count, earlier->folder, part.folder));
    }
  }
  std::vector<int> missing;
  for (int index = 0; index < count; ++index) {
    if (holders[index] == nullptr) missing.push_back(index);
  }
  if (missing.empty()) return;
  throw InputError(
      fmt::format("of {0} shards, these are missing: {1}; name their folders too, or "
                  "run each, as with --shard {2}/{0}",
                  count, FormatRanges(missing), missing[0]));
}

// The results count, not the status: a copy of a complete shard may have been cut short.
void CheckFinished(const Part& part, const Experiment& experiment) {
  const Shard shard = part.info.shard;
  std::int64_t finished = 0;
  if (fs::exists(fs::path(part.folder) / "results.bin")) {
    const Journal journal(part.folder, false);
    for (int variant = 0; variant < std::ssize(experiment.variants); ++variant) {
      for (int trial = shard.index; trial < experiment.trials; trial += shard.count) {
        finished += journal.Has({variant, trial}) ? 1 : 0;
      }
    }
  }
  const auto jobs = shard.CountJobs(experiment);
  if (finished == jobs) return;
  throw InputError(
      fmt::format("shard {}/{} has the results of {} of its {} trials; finish it "
                  "with: dooq resume {}",
                  shard.index, shard.count, finished, jobs, part.folder));
}

// True of the folder that `dooq submit` makes, and of a merge that stopped.
bool AwaitsShards(const fs::path& out, const Part& part) {
  if (!fs::exists(out / "run.json")) return false;
  const RunInfo info = ReadRunInfo(out);
  return info.status != "complete" && info.shard.count == 1 &&
         info.experiment == part.info.experiment;
}

void Copy(const Part& part, Books& books) {
  Journal(part.folder, false).ForEach([&](const TrialResult& result) {
    if (auto policies = ReadSnapshot(PolicyFile(part.folder, result.job), result.job)) {
      policies->final = true;
      books.Keep(*policies);
    }
    books.Finish(result);
  });
}

}  // namespace

void MergeShards(const std::vector<fs::path>& shards, const fs::path& out, const Catalog& catalog) {
  std::vector<Part> parts;
  for (const fs::path& folder : shards) {
    parts.push_back({folder, ReadRunInfo(folder)});
    CheckMatch(parts.back(), parts.front());
  }
  Experiment experiment = ReadRunExperiment(shards.at(0), catalog);
  CheckEachOnce(parts, experiment.trials);
  for (const Part& part : parts) CheckFinished(part, experiment);

  if (!AwaitsShards(out, parts[0])) CreateRunFolder(out, experiment, {});
  Run run(out, std::move(experiment));
  run.Conduct([&] {
    for (const Part& part : parts) Copy(part, run.books());
    for (const Part& part : parts) run.AddSeconds(part.info.wall_seconds);
  });
}

std::string FormatRanges(const std::vector<int>& numbers) {
  Names ranges;
  for (auto first = numbers.begin(); first != numbers.end();) {
    auto last = first;
    while (last + 1 != numbers.end() && last[1] == *last + 1) ++last;
    ranges.push_back(first == last ? std::to_string(*first) : fmt::format("{}-{}", *first, *last));
    first = last + 1;
  }
  return Join(ranges, ",");
}

}  // namespace dooq
