#include "coordinator/run.h"

#include <fcntl.h>

#include <chrono>

#include "coordinator/csv.h"
#include "core/error.h"
#include "core/log.h"

namespace dooq {
namespace {

const auto kProgramStart = std::chrono::steady_clock::now();

}  // namespace

Run::Lock::Lock(const std::filesystem::path& folder)
    : file(folder / "results.bin", O_RDWR | O_CREAT) {
  if (!file.TryLock()) {
    throw InputError(fmt::format("another dooq process is running {}", folder.string()));
  }
}

Run::Run(std::filesystem::path folder, Experiment experiment)
    : folder_(std::move(folder)),
      experiment_(std::move(experiment)),
      info_(ReadRunInfo(folder_)),
      earlier_seconds_(info_.wall_seconds),
      lock_(folder_),
      books_(experiment_, info_.shard, folder_) {}

void Run::Conduct(const std::function<void()>& work) {
  try {
    if (info_.version != kVersion && !books_.complete()) {
      log::Warn("dooq {} began this run, so its remaining trials may differ", info_.version);
    }
    Record("running", "");
    if (!books_.complete()) work();
    if (!books_.complete()) throw Interrupted("interrupted");
    WriteCsvFiles(folder_, experiment_, books_.journal());
    books_.journal().Sync();
    Record("complete", "");
    std::filesystem::remove_all(folder_ / "checkpoints");
  } catch (const Interrupted& error) {
    RecordStop("interrupted", error.what());
    throw Interrupted(fmt::format("{}. {} of {} trials are finished; go on with: dooq resume {}",
                                  error.what(), books_.CountFinished(), books_.CountJobs(),
                                  folder_.string()));
  } catch (const std::exception& error) {
    RecordStop("failed", error.what());
    throw std::runtime_error(fmt::format("{}\nOnce that is mended, go on with: dooq resume {}",
                                         error.what(), folder_.string()));
  }
}

void Run::Record(const std::string& status, const std::string& error) {
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - kProgramStart;
  info_.status = status;
  info_.error = error;
  info_.joint_steps = books_.journal().joint_steps();
  info_.wall_seconds = earlier_seconds_ + taken.count();
  WriteRunInfo(folder_, info_);
}

// The cause of a stop, a full disk for one, must not be lost behind a failure to record it.
void Run::RecordStop(const std::string& status, const std::string& error) {
  try {
    Record(status, error);
  } catch (const std::system_error& failure) {
    log::Warn("{}", failure.what());
  }
}

}  // namespace dooq
