#include "coordinator/report/summary.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace dooq {
namespace {

constexpr int kFewestTelling = 6;  // With fewer pairs, p cannot fall below 0.05.
constexpr std::size_t kNamesInSentence = 6;
constexpr int kLineWidth = 80;

// "a, b and c".
std::string List(Names names) {
  if (const std::size_t all = names.size(); all > kNamesInSentence) {
    names.resize(kNamesInSentence - 1);
    names.push_back(fmt::format("{} more", all - names.size()));
  }
  const std::string last = names.back();
  names.pop_back();
  return names.empty() ? last : Join(names) + " and " + last;
}

std::string Count(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

// How far `value` is from `base`: in percent where that has a meaning.
std::string Distance(double value, double base) {
  if (value < 0 || base <= 0) return FormatNumber(std::abs(value - base));
  const double percent = 100 * std::abs(value - base) / base;
  return (percent < 9.95 ? fmt::format("{:.1f}", percent) : FormatNumber(std::round(percent))) +
         "%";
}

bool Beats(const Entrant& best, const Entrant& rival, Criterion criterion) {
  const Comparison comparison = Compare(best, rival, criterion);
  return best.CountReached(criterion) > 0 && comparison.p < kSignificant &&
         (comparison.ahead || rival.CountReached(criterion) == 0);
}

std::string Lead(const Entrant& best, const Entrant& next, Criterion criterion) {
  const CriterionWords& words = kCriteria[criterion];
  const double mean = best.Summarise(criterion).mean();
  const double other = next.Summarise(criterion).mean();
  if (next.CountReached(criterion) == 0) return fmt::format("no other variant {}", words.goal);
  if (words.lower_is_better && mean > other) {
    return fmt::format("it {} more often than {}", words.goal, next.name);
  }
  return fmt::format("{} {} than {}", Distance(mean, other), words.better, next.name);
}

std::string Evidence(const Entrant& best, const Entrant& next, Criterion criterion) {
  const Comparison comparison = Compare(best, next, criterion);
  const std::string p = FormatP(comparison.p);
  const std::string means = fmt::format("{}: {} for {}, {} for {}.", kCriteria[criterion].label,
                                        FormatScores(best, criterion), best.name,
                                        FormatScores(next, criterion), next.name);
  if (comparison.wins + comparison.losses == 0 && comparison.difference.size() > 0) {
    return means + " They are level in every trial.";
  }
  if (comparison.difference.size() < kFewestTelling) {
    return fmt::format("{} It takes at least {} trials to tell them apart.", means, kFewestTelling);
  }
  return fmt::format("{} {} is ahead in {} of {} paired trials (Wilcoxon p {}).", means, best.name,
                     comparison.wins, comparison.difference.size(),
                     p.starts_with('<') ? "< " + p.substr(1) : "= " + p);
}

Verdict JudgeAlone(const Contest& contest) {
  const Entrant& only = contest.entrants[0];
  const CriterionWords& words = kCriteria[contest.criterion];
  const std::string trials = Count(only.Summarise(contest.criterion).size(), "trial");
  return {
      fmt::format("{} in {}: {}", words.label, contest.name, FormatScores(only, contest.criterion)),
      words.goal.empty() ? fmt::format("The variant {} ran {}.", only.name, trials)
                         : fmt::format("The variant {} {} in {} of {}.", only.name, words.goal,
                                       only.CountReached(contest.criterion), trials)};
}

std::vector<Criterion> ChooseColumns(const Contest& contest) {
  std::vector<Criterion> columns = {contest.criterion};
  const auto usual = contest.Has(kConvergedEpisode)
                         ? std::vector{kStepsToOptimal, kConvergedEpisode}
                         : std::vector{kDiscountedReturn, kFinalSteps, kEntries};
  for (const Criterion criterion : usual) {
    if (criterion != contest.criterion && contest.Has(criterion)) columns.push_back(criterion);
  }
  return columns;
}

// How an entrant stands to the top row: the distance, and p.
Names Standing(const Entrant& entrant, const Entrant& best, Criterion criterion) {
  if (&entrant == &best || best.CountReached(criterion) == 0) return {"", ""};
  const double mean = entrant.Summarise(criterion).mean();
  const double base = best.Summarise(criterion).mean();
  const std::string distance = (mean < base ? "-" : "+") + Distance(mean, base);
  return {entrant.CountReached(criterion) == 0 ? "" : distance,
          FormatP(Compare(best, entrant, criterion).p)};
}

// The heading, then a row for each entrant.
std::vector<Names> Tabulate(const Contest& contest) {
  const std::vector<const Entrant*> ranked = Rank(contest, contest.criterion);
  std::vector<Names> rows = {{"world", "variant"}};
  for (const Entrant* entrant : ranked) {
    rows.push_back({rows.size() == 1 ? contest.name : "", entrant->name});
  }
  const auto add = [&](std::string_view heading, const auto& cell) {
    rows[0].emplace_back(heading);
    for (std::size_t i = 0; i < ranked.size(); ++i) rows[i + 1].push_back(cell(*ranked[i]));
  };
  for (const Criterion kind : ChooseColumns(contest)) {
    add(kCriteria[kind].heading, [&](const Entrant& e) {
      return kind == kEntries ? FormatNumber(e.Summarise(kind).mean()) : FormatScores(e, kind);
    });
    if (!kCriteria[kind].goal.empty()) {
      add("reached", [&](const Entrant& e) {
        return fmt::format("{}/{}", e.CountReached(kind), e.scores[kind].size());
      });
    }
    if (kind != contest.criterion || ranked.size() == 1) continue;
    add("vs top", [&](const Entrant& e) { return Standing(e, *ranked[0], kind)[0]; });
    add("p", [&](const Entrant& e) { return Standing(e, *ranked[0], kind)[1]; });
  }
  return rows;
}

std::string Wrap(const std::string& text) {
  Names lines = {""};
  for (const std::string& word : Split(text, " ")) {
    if (!lines.back().empty() && Width(lines.back()) + Width(word) >= kLineWidth) {
      lines.emplace_back();
    }
    lines.back() += (lines.back().empty() ? "" : " ") + word;
  }
  return Join(lines, "\n") + "\n";
}

}  // namespace

std::string FormatSample(const Sample& sample) {
  if (sample.size() < 2) return FormatNumber(sample.mean());
  const double size = std::max(std::abs(sample.mean()), sample.margin());
  if (size >= 99.95) {
    return FormatNumber(std::round(sample.mean())) + " ± " +
           FormatNumber(std::round(sample.margin()));
  }
  const int decimals =
      size == 0 ? 0 : std::min(6, 2 - static_cast<int>(std::floor(std::log10(size))));
  return fmt::format("{:.{}f} ± {:.{}f}", sample.mean(), decimals, sample.margin(), decimals);
}

std::string FormatScores(const Entrant& entrant, Criterion criterion) {
  const Sample sample = entrant.Summarise(criterion);
  const std::int64_t reached = entrant.CountReached(criterion);
  if (reached == 0) return "never";
  return 2 * reached < sample.size() ? "≥ " + FormatNumber(sample.mean()) : FormatSample(sample);
}

std::string FormatP(double p) { return p < 0.001 ? "<0.001" : fmt::format("{:.3f}", p); }

Verdict Judge(const Contest& contest) {
  if (contest.entrants.size() == 1) return JudgeAlone(contest);
  const Criterion criterion = contest.criterion;
  const std::string_view goal = kCriteria[criterion].goal;
  const std::vector<const Entrant*> ranked = Rank(contest, criterion);
  const Entrant& best = *ranked[0];
  const Entrant& next = *ranked[1];
  if (best.CountReached(criterion) == 0) {
    return {fmt::format("No variant {} in {}", goal, contest.name), "More episodes may help."};
  }
  Names close = {best.name};
  Names beaten;
  Names never;
  for (const Entrant* rival : std::span(ranked).subspan(1)) {
    if (!Beats(best, *rival, criterion)) {
      close.push_back(rival->name);
    } else if (rival != &next && rival->CountReached(criterion) > 0) {
      beaten.push_back(rival->name);
    }
    if (rival->CountReached(criterion) == 0) never.push_back(rival->name);
  }
  Verdict verdict{.evidence = Evidence(best, next, criterion), .clear = close.size() == 1};
  if (verdict.clear) {
    verdict.headline =
        fmt::format("{} wins in {}: {}", best.name, contest.name, Lead(best, next, criterion));
  } else if (best.Summarise(criterion).size() < kFewestTelling) {
    verdict.headline = fmt::format("{} leads in {}, but the trials are too few to be sure",
                                   best.name, contest.name);
  } else {
    verdict.headline =
        fmt::format("No clear winner in {}{}", contest.name,
                    close.size() == ranked.size() ? "" : ": " + List(close) + " lead");
  }
  if (!beaten.empty()) {
    verdict.evidence += fmt::format(" {} is clearly ahead of {}.", best.name, List(beaten));
  }
  if (!never.empty()) verdict.evidence += fmt::format(" No trial of {} {}.", List(never), goal);
  return verdict;
}

std::string FormatSummary(const Findings& findings) {
  if (findings.contests.empty()) return "No trial has finished yet.\n";
  // Worlds with the same columns share a table.
  std::vector<std::vector<Names>> tables;
  for (const Contest& contest : findings.contests) {
    const std::vector<Names> rows = Tabulate(contest);
    if (tables.empty() || tables.back()[0] != rows[0]) tables.push_back({rows[0]});
    tables.back().insert(tables.back().end(), rows.begin() + 1, rows.end());
  }
  std::string text;
  for (const std::vector<Names>& table : tables) text += FormatColumns(table, 2) + "\n";
  const Verdict verdict = Judge(findings.contests[0]);
  text += Wrap(verdict.headline + ".") + Wrap(verdict.evidence);
  Names open;
  for (const Contest& contest : std::span(findings.contests).subspan(1)) {
    if (const Verdict other = Judge(contest); other.clear) {
      text += Wrap(other.headline + ".");
    } else if (contest.entrants.size() > 1) {
      open.push_back(contest.name);
    }
  }
  return open.empty() ? text : text + Wrap(fmt::format("No clear winner in {}.", List(open)));
}

}  // namespace dooq
