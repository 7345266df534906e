#include "cli/slurm.h"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdio>

#include "coordinator/shards.h"
#include "core/error.h"
#include "core/files.h"
#include "core/log.h"
#include "net/child.h"

namespace dooq {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kShardScript = R"sh(#!/bin/sh
#SBATCH --job-name=dooq
#SBATCH --open-mode=append
#SBATCH --nodes=1
#SBATCH --requeue
#SBATCH --signal=B:USR1@60

# Arguments: the dooq program, the run's folder, and options of `dooq resume`.
dooq=$1 shard=$2/shards/$SLURM_ARRAY_TASK_ID
shift 2
echo "Shard $SLURM_ARRAY_TASK_ID on $SLURMD_NODENAME, after ${SLURM_RESTART_COUNT:-0} restarts"

# The job's share of the node takes the place of the whole node in dooq's defaults.
megabytes=${SLURM_MEM_PER_NODE:-$((${SLURM_MEM_PER_CPU:-0} * SLURM_CPUS_ON_NODE))}
[ "$megabytes" -lt 3 ] || set -- --memory $((megabytes / 3)) "$@"
"$dooq" resume "$shard" --threads "$SLURM_CPUS_ON_NODE" "$@" &
pid=$!

# USR1 warns of the time limit. Slurm requeues a pre-empted job, but not one that ran out of time.
late=false
trap 'late=true; kill "$pid"' USR1
# Slurm sends TERM to dooq too. This script must outlive it while it writes its checkpoints.
trap : TERM
while wait "$pid"; status=$?; kill -0 "$pid" 2>/dev/null; do :; done
if [ "$status" -gt 128 ] && $late; then
  scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
fi
exit "$status"
)sh";

constexpr std::string_view kMergeScript = R"sh(#!/bin/sh
#SBATCH --job-name=dooq-merge
#SBATCH --open-mode=append
#SBATCH --nodes=1
#SBATCH --requeue
#SBATCH --kill-on-invalid-dep=yes

# Arguments: the dooq program and the run's folder.
exec "$1" merge "$2"/shards/* --out "$2"
)sh";

// Runs sbatch, whose errors go straight to the user, and returns what it prints.
std::string Sbatch(const Names& words) {
  std::string command = "sbatch";
  for (const std::string& word : words) command += " " + ShellQuote(word);
  log::Debug("{}", command);
  std::FILE* pipe = popen(command.c_str(), "re");
  if (pipe == nullptr) throw std::system_error(errno, std::generic_category(), "cannot run sbatch");
  std::string output;
  for (int c = 0; (c = std::fgetc(pipe)) != EOF;) output += static_cast<char>(c);
  const int status = pclose(pipe);
  if (WIFEXITED(status) && WEXITSTATUS(status) == 127) {
    throw InputError(
        "sbatch is not on the PATH; submit from a Slurm login node, or use: dooq run --shard I/N");
  }
  if (status != 0) throw InputError("sbatch did not take the job");
  return output;
}

}  // namespace

struct Slurm::Batch {
  std::string file;
  std::string_view script;
  std::string log;
  Names options;  // These outrank the user's, which outrank those in the script.
  Names arguments;
};

Slurm::Slurm(const fs::path& folder, Names options)
    : folder_(fs::absolute(folder / "").parent_path()), options_(std::move(options)) {
  if (folder_.string().find('\\') != std::string::npos) {
    throw InputError(folder_.string() + ": Slurm cannot write logs to a path with a backslash");
  }
  if (!options_.empty() && !options_[0].starts_with('-')) {
    throw InputError(fmt::format("unexpected argument '{}'", options_[0]));
  }
  for (const std::string& option : options_) {
    for (const char* taken : {"--array", "-a", "--wrap"}) {
      if (!option.starts_with(taken)) continue;
      throw InputError(fmt::format(
          "{}: dooq makes the array and its script; see --shards and --at-once", option));
    }
  }
}

fs::path Slurm::ShardFolder(int index) const { return folder_ / "shards" / std::to_string(index); }

fs::path Slurm::LogFolder() const { return folder_ / "slurm"; }

std::string Slurm::SubmitShards(const std::vector<int>& indices, int at_once,
                                const Names& means) const {
  const std::string limit = at_once > 0 ? fmt::format("%{}", at_once) : "";
  return Submit({"shard.sh",
                 kShardScript,
                 "shard-%a.log",
                 {"--array=" + FormatRanges(indices) + limit},
                 means});
}

std::string Slurm::SubmitMerge(const std::string& after) const {
  Batch batch{"merge.sh", kMergeScript, "merge.log"};
  if (!after.empty()) batch.options = {"--dependency=afterok:" + after};
  return Submit(batch);
}

std::string Slurm::Submit(const Batch& batch) const {
  const fs::path script = LogFolder() / batch.file;
  fs::create_directories(LogFolder());
  WriteWholeFile(script, batch.script);
  const std::string logs = Join(Split(LogFolder().string(), "%"), "%%");
  Names words = {"--output=" + logs + "/" + batch.log};
  const auto add = [&](const Names& more) { words.insert(words.end(), more.begin(), more.end()); };
  add(options_);
  add(batch.options);
  add({"--parsable", script, OwnProgram(), folder_});
  add(batch.arguments);

  // The last line is "ID" or "ID;CLUSTER". A site's wrapper may print others before it.
  const std::string output(Trim(Sbatch(words)));
  std::string id = Split(Split(output, "\n").back(), ";")[0];
  if (id.empty() || id.find_first_not_of("0123456789") != std::string::npos) {
    throw InputError(fmt::format("sbatch gave no job id{}", output.empty() ? "" : ": " + output));
  }
  return id;
}

}  // namespace dooq
