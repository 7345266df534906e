#include "coordinator/csv.h"

#include <fmt/compile.h>

#include "coordinator/measures.h"

namespace dooq {
namespace {

class CsvFile {
 public:
  CsvFile(const std::filesystem::path& path, std::string_view header) : file_(path) { Row(header); }

  template <typename First, typename... Rest>
  void Row(const First& first, const Rest&... rest) {
    fmt::format_to(fmt::appender(buffer_), FMT_COMPILE("{}"), first);
    (fmt::format_to(fmt::appender(buffer_), FMT_COMPILE(",{}"), rest), ...);
    buffer_.push_back('\n');
    if (buffer_.size() > kBufferBytes) Flush();
  }

  void Commit() {
    Flush();
    file_.Commit();
  }

 private:
  static constexpr std::size_t kBufferBytes = 1 << 18;

  void Flush() {
    file_.Write({buffer_.data(), buffer_.size()});
    buffer_.clear();
  }

  WholeFile file_;
  fmt::memory_buffer buffer_;
};

std::string Cells(const std::optional<Milestone>& milestone) {
  return milestone ? fmt::format("{},{}", milestone->reached, milestone->at) : ",";
}

std::string Cells(const Sample& sample) {
  if (sample.size() < 2) return fmt::format("{},{},", sample.size(), sample.mean());
  return fmt::format("{},{},{}", sample.size(), sample.mean(), sample.margin());
}

}  // namespace

std::string CsvText(std::string_view text) {
  std::string cell(text);
  if (Trim(text).find_first_of("=+-@") == 0) cell.insert(0, "'");
  if (cell.find_first_of(",;\"\t\r\n") == std::string::npos) return cell;
  return '"' + Join(Split(cell, "\""), "\"\"") + '"';
}

void WriteCsvFiles(const std::filesystem::path& folder, const Experiment& experiment,
                   const Journal& journal) {
  const std::string returns = "variant,trial,world,episode,steps,return,discounted_return";
  CsvFile training(folder / "training.csv", returns);
  CsvFile evaluation(folder / "evaluation.csv", returns + ",q_entries");
  CsvFile trials(folder / "trials.csv",
                 "variant,trial,world,converged,converged_episode,ends_optimal,steps_to_optimal,"
                 "training_steps");
  CsvFile trajectories(folder / "trajectories.csv", "variant,trial,cycle,world,seat,trajectory");

  journal.ForEach([&](const TrialResult& result) {
    const Variant& variant = experiment.variants.at(result.job.variant);
    const std::string job = fmt::format("{},{}", CsvText(variant.name), result.job.trial);
    for (std::size_t index = 0; index < variant.worlds.size(); ++index) {
      const WorldResult& world = result.worlds.at(index);
      const std::string key = job + "," + CsvText(variant.worlds[index].name);
      for (int number = 0; const Episode& episode : world.training) {
        training.Row(key, ++number, episode.steps, episode.total, episode.discounted);
      }
      for (const Evaluation& means : world.evaluations) {
        evaluation.Row(key, means.episode, means.steps, means.total, means.discounted,
                       means.entries);
      }
      const Measures measures = Measure(variant.worlds[index], world);
      trials.Row(key, Cells(measures.converged), Cells(measures.optimal), measures.training_steps);
      for (const Broadcast& entry : result.broadcasts) {
        if (entry.world != static_cast<int>(index)) continue;
        trajectories.Row(job, entry.cycle, CsvText(variant.worlds[index].name), entry.seat,
                         CsvText(FormatTrajectory(entry.trajectory)));
      }
    }
  });
  for (CsvFile* file : {&training, &evaluation, &trials, &trajectories}) file->Commit();
}

void WriteStatistics(const std::filesystem::path& folder, const Findings& findings) {
  CsvFile summary(folder / "summary.csv", "world,measure,variant,trials,mean,ci95,reached");
  CsvFile comparisons(folder / "comparisons.csv",
                      "world,measure,variant,other,trials,difference,ci95,wins,losses,p");
  for (const Contest& contest : findings.contests) {
    for (const Criterion criterion : contest.ListCriteria()) {
      const CriterionWords& words = kCriteria[criterion];
      const std::string key = fmt::format("{},{}", CsvText(contest.world_name), words.key);
      for (const Entrant& entrant : contest.entrants) {
        summary.Row(key, CsvText(entrant.name), Cells(entrant.Summarise(criterion)),
                    words.goal.empty() ? "" : std::to_string(entrant.CountReached(criterion)));
      }
      for (const auto& [first, second] : ListPairs(contest, criterion)) {
        const Comparison pair = Compare(*first, *second, criterion);
        comparisons.Row(key, CsvText(first->name), CsvText(second->name), Cells(pair.difference),
                        pair.wins, pair.losses, pair.p);
      }
    }
  }
  summary.Commit();
  comparisons.Commit();
}

}  // namespace dooq
