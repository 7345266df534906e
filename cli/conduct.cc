#include "cli/conduct.h"

#include <sched.h>
#include <unistd.h>

#include <fstream>

#include "cli/conclude.h"
#include "cli/embedded.h"
#include "coordinator/run.h"
#include "core/limits.h"

namespace dooq {
namespace {

int CountProcessors() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

// The machine's memory, or the container's limit if that is lower.
std::int64_t CountMegabytes() {
  std::int64_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  if (std::int64_t limit = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> limit) {
    bytes = std::min(bytes, limit);
  }
  return bytes >> 20;
}

}  // namespace

Parameters MeansParameters() {
  return {{"--mode", "MODE", "embedded (the default) or processes"},
          {"--threads", "N", "Threads of embedded mode; by default one for each processor"},
          {"--lanes", "N", "Trials that each thread, or the server, runs side by side"},
          {"--memory", "MB", "The limit for all tables; by default a third of the memory"},
          {"--checkpoint-every", "SECONDS", "The least time between checkpoints; by default 30"}};
}

Means ReadMeans(const Arguments& arguments, const Experiment& experiment, Shard shard) {
  const std::int64_t jobs = std::max<std::int64_t>(
      1, std::ssize(experiment.variants) * shard.CountTrials(experiment.trials));
  Means means;
  means.processes =
      arguments.Choice("--mode", {"embedded", "processes"}, "embedded") == "processes";
  means.threads =
      static_cast<int>(std::min(jobs, arguments.Integer("--threads", CountProcessors(), 1, 1024)));
  means.pace.lanes =
      static_cast<int>(std::min(jobs, arguments.Integer("--lanes", 1, 1, limits::kLanes)));
  // A growing table and a checkpoint each need a copy for a moment.
  means.pace.table_bytes = arguments.Integer("--memory", CountMegabytes() / 3, 1, 1 << 30) << 20;
  means.pace.checkpoint_seconds = arguments.Number("--checkpoint-every", 30, 0, 1e6);
  return means;
}

void Conduct(const std::filesystem::path& folder, Experiment experiment, const Means& means) {
  Run run(folder, std::move(experiment));
  run.Conduct([&] { RunEmbedded(run.experiment(), run.books(), means.pace, means.threads); });
  Conclude(folder);
}

}  // namespace dooq
