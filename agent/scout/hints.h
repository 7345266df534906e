#pragma once

#include <vector>

#include "agent/scout/chart.h"

namespace dooq::scout {

// What trajectories say about tools. One of several changes says that the first opens the way to
// the second; one of a single change says only that its property matters.
class Hints {
 public:
  explicit Hints(const Layout& layout) : layout_(&layout), tools_(layout.properties.size()) {}

  // Returns whether the trajectory told something new.
  bool Hear(const Trajectory& trajectory);

  // Adds to `outbox` what the chart shows and no trajectory has told yet.
  void Tell(const Chart& chart, std::vector<Trajectory>& outbox);

  [[nodiscard]] bool empty() const { return ToolsFor(kAllFlags) == 0 && named_ == 0; }
  // The tools that are said to open the way to any of these properties.
  [[nodiscard]] Flags ToolsFor(Flags gifts) const;
  // The properties that are worth trying on a place that has never been entered.
  [[nodiscard]] Flags Worthwhile(const Chart& chart) const {
    return named_ | ToolsFor(~chart.gifts());
  }

  void Persist(Archive& archive) { archive(named_, tools_); }

 private:
  const Layout* layout_;
  Flags named_ = 0;
  std::vector<Flags> tools_;  // By property.
};

}  // namespace dooq::scout
