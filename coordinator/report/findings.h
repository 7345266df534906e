#pragma once

#include <vector>

#include "coordinator/journal.h"
#include "coordinator/report/scores.h"
#include "coordinator/report/statistics.h"

// What the finished trials of a run come to, gathered in one pass over its journal.
namespace dooq {

// One point of a variant's learning curves, over its trials.
struct Point {
  int episode = 0;
  Sample steps;
  Sample total;
  Sample discounted;
  Sample entries;
};

// One variant in one world.
struct Entrant {
  int variant = 0;
  std::string name;
  std::array<std::vector<Score>, kCriterionCount> scores;  // By trial.
  std::vector<Point> evaluation;  // Every evaluation, or evenly spaced ones.
  std::vector<Point> training;    // Means over Findings::bin episodes.
  std::vector<Tape> tapes;

  [[nodiscard]] Sample Summarise(Criterion criterion) const;
  [[nodiscard]] std::int64_t CountReached(Criterion criterion) const;
};

// The variants that face the same task: a world, or one of its maps if they differ by variant.
struct Contest {
  std::string name;
  std::string world_name;
  int world = 0;
  Criterion criterion = kDiscountedReturn;  // What they are ranked by.
  std::vector<Entrant> entrants;            // Those with a finished trial.

  // Whether every entrant has scores of this kind.
  [[nodiscard]] bool Has(Criterion kind) const;
  [[nodiscard]] std::vector<Criterion> ListCriteria() const;
};

struct Findings {
  std::vector<Contest> contests;  // That with the most states first, then in the file's order.
  int bin = 1;
  std::int64_t finished = 0;                                  // Trials, over all variants.
  std::vector<std::pair<Job, std::vector<Broadcast>>> talks;  // Of the first trials.
};

Findings Gather(const Experiment& experiment, const Journal& journal);

// The first world of those with the most states, which the summary is about.
int MainWorld(const Variant& variant);

// Two entrants on the trials that both have finished.
struct Comparison {
  Sample difference;  // The first less the second.
  int wins = 0;       // Of the first.
  int losses = 0;
  double p = 1;
  bool ahead = false;  // The signed ranks favour the first.
};

Comparison Compare(const Entrant& first, const Entrant& second, Criterion criterion);

// The best first. One that reaches a milestone in under half of its trials comes after any that
// does, since its mean is only a lower bound.
std::vector<const Entrant*> Rank(const Contest& contest, Criterion criterion);

// Every pair with the better one first, or if they are many, only the pairs with the best.
std::vector<std::pair<const Entrant*, const Entrant*>> ListPairs(const Contest& contest,
                                                                 Criterion criterion);

}  // namespace dooq
