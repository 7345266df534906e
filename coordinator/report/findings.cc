#include "coordinator/report/findings.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace dooq {
namespace {

// These keep the page small however large the run.
constexpr int kPointsPerCurve = 401;
constexpr int kPointsInAll = 24'000;
constexpr int kTalkTrials = 20;
constexpr std::size_t kTalkBytes = 400'000;
constexpr std::size_t kEntrantsInAllPairs = 8;

int DivideUp(std::int64_t a, std::int64_t b) { return static_cast<int>((a + b - 1) / b); }

void AddPoint(std::vector<Point>& curve, std::size_t index, const Evaluation& means) {
  if (index == curve.size()) curve.push_back({means.episode});
  Point& point = curve[index];
  point.steps.Add(means.steps);
  point.total.Add(means.total);
  point.discounted.Add(means.discounted);
  point.entries.Add(means.entries);
}

void AddCurves(Entrant& entrant, const WorldResult& result, int points, std::size_t bin) {
  const auto count = std::ssize(result.evaluations);
  const int stride = DivideUp(count, points);
  // Counted from the end, so that the last evaluation is among them.
  for (auto i = count == 0 ? 0 : (count - 1) % stride; i < count; i += stride) {
    AddPoint(entrant.evaluation, i / stride, result.evaluations[i]);
  }
  for (std::size_t first = 0; first < result.training.size(); first += bin) {
    const std::size_t size = std::min(bin, result.training.size() - first);
    Evaluation means = Average(std::span(result.training).subspan(first, size));
    means.episode = static_cast<int>(first + size);
    AddPoint(entrant.training, first / bin, means);
  }
}

std::string MapOf(const WorldPlan& plan) {
  const auto map = std::ranges::find(plan.settings, "map", &Literals::value_type::first);
  if (map == plan.settings.end()) return "";
  return std::filesystem::path(map->second.substr(1, map->second.size() - 2)).stem();
}

// Variants on different maps are compared apart, unless the maps are what the experiment compares.
std::vector<Contest> Divide(const Experiment& experiment, int world, std::vector<Entrant> all) {
  std::map<std::string, int> users;
  for (const Variant& variant : experiment.variants) ++users[MapOf(variant.worlds[world])];
  const bool apart = users.size() > 1 && users.size() < experiment.variants.size();
  std::vector<Contest> contests;
  for (Entrant& entrant : all) {
    if (entrant.training.empty()) continue;
    const WorldPlan& plan = experiment.variants[entrant.variant].worlds[world];
    const std::string name = apart ? fmt::format("{} ({})", plan.name, MapOf(plan)) : plan.name;
    auto contest = std::ranges::find(contests, name, &Contest::name);
    if (contest == contests.end()) contest = contests.insert(contest, {name, plan.name, world});
    contest->entrants.push_back(std::move(entrant));
  }
  return contests;
}

Criterion ChooseCriterion(const Contest& contest, std::string_view wanted) {
  const auto named = std::ranges::find(kCriteria, wanted, &CriterionWords::key) - kCriteria.begin();
  for (const Criterion criterion :
       {static_cast<Criterion>(named), kStepsToOptimal, kConvergedEpisode}) {
    if (criterion != kCriterionCount && contest.Has(criterion)) return criterion;
  }
  return kDiscountedReturn;
}

double CountStates(const WorldPlan& plan) { return plan.seats[0].kappa.CountStates(); }

void KeepTalk(const TrialResult& result, Findings& findings, std::size_t& bytes) {
  if (result.broadcasts.empty() || bytes > kTalkBytes) return;
  const auto variant = [](const auto& talk) { return talk.first.variant; };
  if (std::ranges::count(findings.talks, result.job.variant, variant) == kTalkTrials) return;
  auto& kept = findings.talks.emplace_back(result.job, std::vector<Broadcast>()).second;
  for (const Broadcast& entry : result.broadcasts) {
    if (bytes > kTalkBytes) return;
    bytes += 30 + FormatTrajectory(entry.trajectory).size();
    kept.push_back(entry);
  }
}

}  // namespace

Sample Entrant::Summarise(Criterion criterion) const {
  Sample sample;
  for (const Score& score : scores[criterion]) sample.Add(score.value);
  return sample;
}

std::int64_t Entrant::CountReached(Criterion criterion) const {
  return std::ranges::count(scores[criterion], true, &Score::reached);
}

bool Contest::Has(Criterion kind) const {
  return std::ranges::none_of(entrants, [&](const Entrant& e) { return e.scores[kind].empty(); });
}

std::vector<Criterion> Contest::ListCriteria() const {
  std::vector<Criterion> criteria;
  for (int kind = 0; kind < kCriterionCount; ++kind) {
    if (Has(static_cast<Criterion>(kind))) criteria.push_back(static_cast<Criterion>(kind));
  }
  return criteria;
}

int MainWorld(const Variant& variant) {
  return static_cast<int>(std::ranges::max_element(variant.worlds, {}, CountStates) -
                          variant.worlds.begin());
}

Findings Gather(const Experiment& experiment, const Journal& journal) {
  const int worlds = experiment.CountWorlds();
  const int variants = static_cast<int>(experiment.variants.size());
  const int points = std::clamp(kPointsInAll / (worlds * variants), 4, kPointsPerCurve);
  Findings findings{.bin = DivideUp(experiment.episodes, points / 2), .finished = journal.size()};
  std::vector<Entrant> field;
  field.reserve(variants);
  for (const Variant& variant : experiment.variants) {
    field.push_back({static_cast<int>(field.size()), variant.name});
  }
  std::vector<std::vector<Entrant>> fields(worlds, field);
  std::size_t talk_bytes = 0;
  journal.ForEach([&](const TrialResult& result) {
    const auto [variant, trial] = result.job;
    for (int world = 0; world < worlds; ++world) {
      Entrant& entrant = fields[world].at(variant);
      const WorldResult& own = result.worlds.at(world);
      const auto scores = ScoreTrial(experiment.variants[variant].worlds[world], own, trial);
      for (int kind = 0; kind < kCriterionCount; ++kind) {
        if (const auto& score = scores[kind]) entrant.scores[kind].push_back(*score);
      }
      AddCurves(entrant, own, points, findings.bin);
      if (!own.tapes.empty()) entrant.tapes = own.tapes;
    }
    KeepTalk(result, findings, talk_bytes);
  });

  std::vector<Contest>& contests = findings.contests;
  for (int world = 0; world < worlds; ++world) {
    for (Contest& contest : Divide(experiment, world, std::move(fields[world]))) {
      contest.criterion = ChooseCriterion(contest, experiment.measure);
      contests.push_back(std::move(contest));
    }
  }
  const auto main = std::ranges::max_element(contests, {}, [&](const Contest& contest) {
    return CountStates(experiment.variants[contest.entrants[0].variant].worlds[contest.world]);
  });
  if (main != contests.end()) std::rotate(contests.begin(), main, main + 1);
  return findings;
}

Comparison Compare(const Entrant& first, const Entrant& second, Criterion criterion) {
  const double sign = kCriteria[criterion].lower_is_better ? -1 : 1;
  const std::vector<Score>& others = second.scores[criterion];
  Comparison comparison;
  std::vector<double> gains;
  for (const Score& score : first.scores[criterion]) {
    const auto other = std::ranges::lower_bound(others, score.trial, {}, &Score::trial);
    if (other == others.end() || other->trial != score.trial) continue;
    comparison.difference.Add(score.value - other->value);
    gains.push_back(sign * (score.value - other->value));
    comparison.wins += gains.back() > 0 ? 1 : 0;
    comparison.losses += gains.back() < 0 ? 1 : 0;
  }
  const SignedRank test = TestSignedRank(std::move(gains));
  comparison.p = test.p;
  comparison.ahead = test.lean > 0;
  return comparison;
}

std::vector<const Entrant*> Rank(const Contest& contest, Criterion criterion) {
  std::multimap<std::pair<double, double>, const Entrant*> order;
  for (const Entrant& entrant : contest.entrants) {
    const Sample sample = entrant.Summarise(criterion);
    const double share = 1.0 * entrant.CountReached(criterion) / sample.size();
    const double cost = kCriteria[criterion].lower_is_better ? sample.mean() : -sample.mean();
    order.emplace(std::pair(-std::min(share, 0.5), cost), &entrant);
  }
  std::vector<const Entrant*> ranked;
  ranked.reserve(order.size());
  for (const auto& [key, entrant] : order) ranked.push_back(entrant);
  return ranked;
}

std::vector<std::pair<const Entrant*, const Entrant*>> ListPairs(const Contest& contest,
                                                                 Criterion criterion) {
  const std::vector<const Entrant*> ranked = Rank(contest, criterion);
  std::vector<std::pair<const Entrant*, const Entrant*>> pairs;
  for (std::size_t i = 0; i < (ranked.size() > kEntrantsInAllPairs ? 1 : ranked.size()); ++i) {
    for (std::size_t j = i + 1; j < ranked.size(); ++j) pairs.emplace_back(ranked[i], ranked[j]);
  }
  return pairs;
}

}  // namespace dooq
