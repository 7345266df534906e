#pragma once

#include <string>

#include "coordinator/report/findings.h"

// Findings in words, for the terminal and the page alike.
namespace dooq {

inline constexpr double kSignificant = 0.05;

// Which variant won, by how much, and how sure that is.
struct Verdict {
  std::string headline;
  std::string evidence;
  bool clear = false;  // The best is ahead of every other with p < 0.05.
};

Verdict Judge(const Contest& contest);

// "59,574 ± 794".
std::string FormatSample(const Sample& sample);
// The same, or a lower bound if most trials missed the milestone, or "never" if all did.
std::string FormatScores(const Entrant& entrant, Criterion criterion);
// "0.012" or "<0.001".
std::string FormatP(double p);

// A table of all contests, and the verdicts.
std::string FormatSummary(const Findings& findings);

}  // namespace dooq
