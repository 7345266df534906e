#include "coordinator/report/statistics.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

namespace dooq {
namespace {

// The most pairs for which the test is exact, without and with zeros or ties.
constexpr std::size_t kExactPairs = 50;
constexpr std::size_t kExactTiedPairs = 13;

// All points of a curve ask for the same one.
double CriticalValue(std::int64_t size) {
  thread_local std::pair<std::int64_t, double> last;
  if (last.first != size) {
    last = {size, quantile(boost::math::students_t(static_cast<double>(size - 1)), 0.975)};
  }
  return last.second;
}

// The chance that the ranks, each taken with chance 1/2, sum to `sum` or less.
double ExactTail(const std::vector<std::int64_t>& ranks, std::int64_t sum) {
  std::vector<double> ways(sum + 1);
  ways[0] = 1;
  for (const std::int64_t rank : ranks) {
    for (std::int64_t total = sum; total >= rank; --total) ways[total] += ways[total - rank];
  }
  return std::ldexp(std::accumulate(ways.begin(), ways.end(), 0.0), -std::ssize(ranks));
}

}  // namespace

// Welford's method.
void Sample::Add(double value) {
  const double distance = value - mean_;
  mean_ += distance / static_cast<double>(++size_);
  squares_ += distance * (value - mean_);
}

double Sample::margin() const {
  if (size_ < 2) return std::nan("");
  return CriticalValue(size_) * std::sqrt(squares_ / static_cast<double>(size_ * (size_ - 1)));
}

SignedRank TestSignedRank(std::vector<double> differences) {
  const std::size_t pairs = differences.size();
  bool tied = std::erase(differences, 0.0) > 0;
  if (differences.empty()) return {};
  const auto size = [](double difference) { return std::abs(difference); };
  std::ranges::sort(differences, {}, size);

  // Doubled, the mean rank of equal sizes is a whole number.
  std::vector<std::int64_t> ranks;
  std::int64_t positive = 0;
  std::int64_t negative = 0;
  double squares = 0;
  for (const double difference : differences) {
    const auto same = std::ranges::equal_range(differences, size(difference), {}, size);
    tied = tied || same.size() > 1;
    const std::int64_t rank = 2 * (same.begin() - differences.begin()) + std::ssize(same) + 1;
    ranks.push_back(rank);
    (difference > 0 ? positive : negative) += rank;
    squares += static_cast<double>(rank * rank);
  }
  const auto lean = static_cast<double>(positive - negative);
  if (pairs <= (tied ? kExactTiedPairs : kExactPairs)) {
    return {std::min(1.0, 2 * ExactTail(ranks, std::min(positive, negative))), lean};
  }
  return {std::erfc(std::abs(lean) / std::sqrt(2 * squares)), lean};
}

}  // namespace dooq
