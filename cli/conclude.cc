#include "cli/conclude.h"

#include <algorithm>

#include "cli/playback.h"
#include "cli/program.h"
#include "cli/shipped.h"
#include "coordinator/csv.h"
#include "coordinator/report/page.h"
#include "coordinator/report/summary.h"
#include "coordinator/snapshot_file.h"
#include "core/log.h"

namespace dooq {
namespace {

namespace fs = std::filesystem;

// These keep the page small however large the run.
constexpr std::size_t kFilmedEntrants = 100;
constexpr std::size_t kFramesPerFilm = 1001;
constexpr std::size_t kNumbersInAll = 600'000;
constexpr int kFilmedCells = 100 * 100;

// The policies of the trial last asked for. One file holds those of all its worlds.
class Policies {
 public:
  explicit Policies(fs::path folder) : folder_(std::move(folder)) {}

  const std::optional<Snapshot>& Of(Job job) {
    if (std::exchange(job_, job) != job) snapshot_ = ReadSnapshot(PolicyFile(folder_, job), job);
    return snapshot_;
  }

 private:
  fs::path folder_;
  std::optional<Job> job_;
  std::optional<Snapshot> snapshot_;
};

Film Shoot(Policies& saved, const Experiment& experiment, Job job, int world, Tape tape,
           std::size_t numbers) {
  Playback playback(experiment, job, world);
  // A tape has no options, so agents that may run some play the final episode themselves.
  if (tape.episodes > 0 && playback.MayRunOptions()) {
    if (const auto& policies = saved.Of(job)) {
      playback.Cast(&*policies);
      tape = {experiment.episodes, true, Random()};
    }
  }
  Film film{job.variant, world, DescribeTape(tape)};
  film.episode = playback.Replay(tape, [&](const Frame& frame) {
    if (frame.scene.width * frame.scene.height > kFilmedCells) return false;
    numbers -= std::min(numbers, film.Add(playback.plan(), frame));
    return numbers > 0 && film.changes.size() < kFramesPerFilm;
  });
  return film;
}

std::vector<Film> ShootFilms(const fs::path& folder, const Experiment& experiment,
                             const Findings& findings) {
  std::vector<std::pair<int, const Entrant*>> cast;
  for (const Contest& contest : findings.contests) {
    for (const Entrant& entrant : contest.entrants) {
      if (cast.size() < kFilmedEntrants) cast.emplace_back(contest.world, &entrant);
    }
  }
  std::ranges::stable_sort(cast, {}, [](const auto& part) { return part.second->variant; });
  Policies policies(folder);
  std::vector<Film> films;
  for (const auto& [world, entrant] : cast) {
    for (const Tape& tape : entrant->tapes) {
      Film film = Shoot(policies, experiment, {entrant->variant, 0}, world, tape,
                        kNumbersInAll / (2 * cast.size()));
      if (!film.changes.empty()) films.push_back(std::move(film));
    }
  }
  return films;
}

void Report(const fs::path& folder) {
  const RunInfo info = ReadRunInfo(folder);
  const Experiment experiment = ReadRunExperiment(folder, TheCatalog());
  const Findings findings = Gather(experiment, Journal(folder, false));
  const auto jobs = info.shard.CountJobs(experiment);
  if (findings.finished < jobs) {
    log::Warn("the run is unfinished: these results are from {} of its {} trials",
              findings.finished, jobs);
  } else {
    WriteStatistics(folder, findings);
  }
  const fs::path page = folder / "report.html";
  WriteWholeFile(page,
                 FormatPage(experiment, info, findings, ShootFilms(folder, experiment, findings),
                            FindPublished(experiment, ShippedFolder(), TheCatalog())));
  fmt::print("{}\nReport: {}\n", FormatSummary(findings), page.string());
}

}  // namespace

void Conclude(const fs::path& folder) {
  try {
    Report(folder);
  } catch (const std::system_error& error) {
    throw std::runtime_error(
        fmt::format("{}\nThe results are safe. Once that is mended, go on with: dooq report {}",
                    error.what(), folder.string()));
  }
}

}  // namespace dooq
