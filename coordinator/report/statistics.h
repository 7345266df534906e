#pragma once

#include <cstdint>
#include <vector>

namespace dooq {

// A mean with its 95% interval by Student's t.
class Sample {
 public:
  void Add(double value);

  [[nodiscard]] std::int64_t size() const { return size_; }
  [[nodiscard]] double mean() const { return mean_; }
  // Half the width of the interval. NaN for fewer than two values.
  [[nodiscard]] double margin() const;

 private:
  std::int64_t size_ = 0;
  double mean_ = 0;
  double squares_ = 0;  // Of the distances from the mean.
};

struct SignedRank {
  double p = 1;     // Two-sided.
  double lean = 0;  // Above 0 if the positive differences have the higher ranks.
};

// Wilcoxon's signed-rank test of paired differences, with the defaults of scipy.stats.wilcoxon.
SignedRank TestSignedRank(std::vector<double> differences);

}  // namespace dooq
