#include "agent/scout/search.h"

#include <algorithm>
#include <numeric>

namespace dooq::scout {
namespace {

constexpr std::int64_t kMaxWork = 1 << 26;  // Ways offered and compared, in one search.
constexpr std::size_t kMaxNodes = 1 << 22;
constexpr int kHazards = 6;  // Later ones are taken never to stay open.

Flags HazardBit(const Theory& theory, int spot) {
  const auto index = std::ranges::find(theory.hazards, spot) - theory.hazards.begin();
  return index < std::min<std::ptrdiff_t>(std::ssize(theory.hazards), kHazards) ? Flags{1} << index
                                                                                : 0;
}

}  // namespace

void Search::Offer(Node node, const Theory& theory, Flags fetch) {
  node.merits = node.opened | static_cast<Flags>((node.at.held & fetch) != 0) << kHazards;
  Flags bit = Flags{2} << kHazards;
  for (const Flags tools : theory.tools) {
    if ((node.at.held & tools) != 0) node.merits |= bit;
    bit <<= 1;
  }
  const auto beats = [&](const Node& one, const Node& other) {
    return Within(other.merits, one.merits) && Within(one.at.held & theory.poisons, other.at.held);
  };
  for (int* link = &unbeaten_[node.at.spot]; *link != kNone; ++work_) {
    Node& rival = nodes_[*link];
    if (beats(rival, node)) return;
    // The rival stays in the queue, but the new way rules out all that it would.
    if (beats(node, rival)) {
      *link = rival.rival;
    } else {
      link = &rival.rival;
    }
  }
  node.rival = std::exchange(unbeaten_[node.at.spot], static_cast<int>(nodes_.size()));
  nodes_.push_back(node);
}

std::vector<Action> Search::Trace(int node, Action last) const {
  std::vector<Action> way = {last};
  for (; nodes_[node].parent != kNone; node = nodes_[node].parent) {
    way.push_back(nodes_[node].action);
  }
  std::ranges::reverse(way);
  return way;
}

std::vector<Action> Search::Find(const Chart& chart, const Theory& theory, const Position& from,
                                 int last_step, const Query& query, Random& random) {
  for (const Node& node : nodes_) unbeaten_[node.at.spot] = kNone;
  nodes_.clear();
  unbeaten_.resize(chart.size(), kNone);
  work_ = 0;
  std::vector<Action> actions(chart.actions());
  std::iota(actions.begin(), actions.end(), 0);
  random.Shuffle(actions);

  Offer({.at = from}, theory, query.fetch);
  for (int index = 0; index < std::ssize(nodes_) && nodes_[index].at.steps < last_step; ++index) {
    overwhelmed_ = overwhelmed_ || work_ > kMaxWork || nodes_.size() > kMaxNodes;
    if (overwhelmed_) break;
    const Node node = nodes_[index];
    for (const Action action : actions) {
      if (!chart.spot(node.at.spot).legal.Contains(action)) continue;
      const int to = chart.Next(node.at.spot, action);
      const Flags hazard = HazardBit(theory, to);
      const bool admitted = to != kNowhere && (theory.Admits(chart.spot(to).gate, node.at.held) ||
                                               (node.opened & hazard) != 0 ||
                                               (from.steps > 0 && chart.EnteredNow(to)));
      if (query.wanted({node.at.spot, action, to, node.at.held, admitted})) {
        return Trace(index, action);
      }
      if (!admitted || !chart.GateOf(to).passed()) continue;
      const Spot& next = chart.spot(to);
      if (next.goal || (next.gift & query.avoid & ~node.at.held) != 0) continue;
      Offer({.at = {to, node.at.steps + 1, node.at.held | next.gift},
             .opened = node.opened | hazard,
             .parent = index,
             .action = action},
            theory, query.fetch);
    }
  }
  return {};
}

}  // namespace dooq::scout
