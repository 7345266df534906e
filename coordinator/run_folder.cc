#include "coordinator/run_folder.h"

#include <fmt/chrono.h>
#include <sodium.h>

#include <array>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/files.h"
#include "core/limits.h"

namespace dooq {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Shard, index, count)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunInfo, status, format_version, version, run_id, experiment,
                                   shard, joint_steps, wall_seconds, error)

namespace {

namespace fs = std::filesystem;

std::string Digest(std::string_view bytes) {
  std::array<unsigned char, crypto_generichash_BYTES_MIN> digest{};
  crypto_generichash(digest.data(), digest.size(),
                     reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), nullptr,
                     0);
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string Digest(const std::string& text, const std::map<std::string, std::string>& attachments) {
  std::string digests = Digest(text);
  for (const auto& [name, bytes] : attachments) digests += Digest(bytes);
  return Digest(digests);
}

std::string NewRunId() {
  std::uint64_t id = 0;
  randombytes_buf(&id, sizeof id);
  return fmt::format("{:016x}", id);
}

// run.json comes last: a folder without it is no run.
void Fill(const fs::path& folder, const Bundle& used, const RunInfo& info) {
  for (const auto& [name, bytes] : used.attachments) {
    fs::create_directories((folder / name).parent_path());
    WriteWholeFile(folder / name, bytes);
  }
  WriteWholeFile(folder / "experiment.toml", used.text);
  WriteWholeFile(folder / "results.bin", "");
  WriteRunInfo(folder, info);
}

[[noreturn]] void RefuseTaken(const fs::path& folder) {
  throw InputError(fmt::format(
      "{} is not empty, and a run never overwrites results; choose another --out{}",
      folder.string(),
      fs::exists(folder / "run.json") ? ", or go on with: dooq resume " + folder.string() : ""));
}

}  // namespace

void CreateRunFolder(const fs::path& folder, const Experiment& experiment, Shard shard) {
  const Bundle& used = experiment.used;
  const RunInfo info{
      .run_id = NewRunId(), .experiment = Digest(used.text, used.attachments), .shard = shard};
  try {
    if (fs::exists(folder)) {
      // It may be a mount point or the working folder, which cannot be replaced.
      if (!fs::is_directory(folder) || !fs::is_empty(folder)) RefuseTaken(folder);
      if (!fs::create_directory(folder / "checkpoints")) RefuseTaken(folder);
      try {
        return Fill(folder, used, info);
      } catch (const std::system_error&) {
        for (const auto& [name, bytes] : used.attachments)
          fs::remove_all(folder / *fs::path(name).begin());
        for (const char* name : {"experiment.toml", "results.bin", "checkpoints"})
          fs::remove(folder / name);
        throw;
      }
    }
    const fs::path target = fs::absolute(folder / "").parent_path();
    const fs::path draft = target.parent_path() / (".dooq-" + info.run_id);
    fs::create_directories(draft);
    try {
      Fill(draft, used, info);
      fs::rename(draft, target);
    } catch (const std::system_error&) {
      fs::remove_all(draft);
      throw;
    }
  } catch (const fs::filesystem_error& error) {
    if (error.code() == std::errc::directory_not_empty) RefuseTaken(folder);
    throw InputError(fmt::format("cannot make {}: {}", folder.string(), error.code().message()));
  }
}

fs::path DefaultRunFolder(const Experiment& experiment) {
  std::string name = experiment.name;
  std::ranges::replace_if(
      name, [](unsigned char c) { return c < 128 && std::isalnum(c) == 0 && c != '_'; }, '-');
  name += fmt::format("-{:%Y%m%d-%H%M%S}", fmt::localtime(std::time(nullptr)));
  fs::path folder = fs::path("runs") / name;
  for (int n = 2; fs::exists(folder); ++n) folder.replace_filename(fmt::format("{}-{}", name, n));
  return folder;
}

bool HoldsRunOf(const fs::path& folder, const Experiment& experiment, Shard shard) {
  try {
    const RunInfo info = ReadRunInfo(folder);
    return info.experiment == Digest(experiment.used.text, experiment.used.attachments) &&
           info.shard.index == shard.index && info.shard.count == shard.count;
  } catch (const std::runtime_error&) {
    return false;
  }
}

fs::path UnfinishedRunFolder(const Experiment& experiment, Shard shard) {
  const fs::path fresh = DefaultRunFolder(experiment);
  fs::path newest;
  std::error_code absent;
  for (const fs::path& folder : fs::directory_iterator(fresh.parent_path(), absent)) {
    if (HoldsRunOf(folder, experiment, shard) && ReadRunInfo(folder).status != "complete") {
      newest = std::max(newest, folder);  // The names end in the time of the start.
    }
  }
  return newest.empty() ? fresh : newest;
}

RunInfo ReadRunInfo(const fs::path& folder) {
  const fs::path file = folder / "run.json";
  if (!fs::exists(file)) {
    throw InputError(fmt::format("{} is not a run's folder: it has no run.json", folder.string()));
  }
  try {
    const auto json = nlohmann::json::parse(ReadFile(file, limits::kFileBytes));
    if (const int format = json.at("format_version"); format > kFormatVersion) {
      throw InputError(fmt::format("{} has format {}, and dooq {} reads up to {}; upgrade dooq",
                                   file.string(), format, kVersion, kFormatVersion));
    }
    auto info = json.get<RunInfo>();
    if (info.shard.index < 0 || info.shard.index >= info.shard.count) {
      throw InputError(file.string() + " is damaged: its shard does not exist");
    }
    return info;
  } catch (const nlohmann::json::exception& error) {
    throw InputError(fmt::format("{} is damaged: {}", file.string(), error.what()));
  }
}

Experiment ReadRunExperiment(const fs::path& folder, const Catalog& catalog) {
  const RunInfo info = ReadRunInfo(folder);
  const fs::path file = folder / "experiment.toml";
  Experiment experiment = ReadExperiment(file, catalog);
  if (Digest(ReadFile(file, limits::kFileBytes), experiment.used.attachments) != info.experiment) {
    throw InputError(fmt::format(
        "{0} or a map beside it has changed since the run began, so its results would not fit; "
        "undo the change, or start a new run with: dooq run {0}",
        file.string()));
  }
  return experiment;
}

void WriteRunInfo(const fs::path& folder, const RunInfo& info) {
  const nlohmann::json json = info;
  WriteWholeFile(folder / "run.json",
                 json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

}  // namespace dooq
