#include "core/guides.h"

#include <fmt/core.h>

#include <deque>
#include <map>
#include <set>

#include "core/error.h"
#include "core/shift.h"

namespace dooq {
namespace {

constexpr int kMaxKeys = 50'000;

using Key = std::vector<Word>;

struct Edge {
  int from = 0;
  Action action = 0;
};

struct Node {
  Key key;
  std::vector<Edge> entries;  // The moves that lead here without ending the episode.
  std::vector<Edge> endings;  // Those that lead here and end it.
};

// The moves between keys. Many states share a key, and the one that stands for it differs least
// from the start in the properties that the key leaves out, since those may do harm.
class KeyGraph {
 public:
  KeyGraph(const Blueprint& blueprint, const Abstraction& kappa, std::vector<Word> mask)
      : kappa_(kappa),
        mask_(std::move(mask)),
        world_(blueprint.Make(random_)),
        objects_(blueprint.model.CountObjects()) {
    world_->Reset(random_);
    start_ = Observe();
    Enqueue(start_);
    std::set<int> expanded;
    while (!open_.empty()) {
      const auto [node, saved] = std::move(open_.extract(open_.begin()).mapped());
      if (expanded.insert(node).second) Expand(node, saved);
    }
  }

  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }

 private:
  Key Observe() {
    Key state(mask_.size());
    world_->Look(0, objects_);
    kappa_.Apply(objects_, state.data());
    return state;
  }

  int NodeOf(Key state) {
    ApplyMask(state, mask_, state);
    const auto [entry, added] = index_.try_emplace(state, static_cast<int>(nodes_.size()));
    if (added) nodes_.push_back({.key = std::move(state)});
    if (std::ssize(nodes_) > kMaxKeys) {
      throw InputError(fmt::format("their options have more than {} states", kMaxKeys));
    }
    return entry->second;
  }

  void Enqueue(const Key& state) {
    int differences = 0;
    for (std::size_t i = 0; i < state.size(); ++i) {
      differences += std::popcount((state[i] ^ start_[i]) & ~mask_[i]);
    }
    open_.emplace(differences, std::pair(NodeOf(state), Archive::Save(*world_)));
  }

  void Expand(int node, const std::string& saved) {
    Archive::Load(saved, *world_);
    for (const Action action : world_->Look(0, objects_).legal) {
      Archive::Load(saved, *world_);
      double reward = 0;
      const bool ends = world_->Step({&action, 1}, random_, {&reward, 1}) != Outcome::kRunning;
      const Key state = Observe();
      Node& next = nodes_[NodeOf(state)];
      (ends ? next.endings : next.entries).push_back({node, action});
      if (!ends) Enqueue(state);
    }
  }

  const Abstraction& kappa_;
  std::vector<Word> mask_;
  Random random_;
  std::unique_ptr<World> world_;
  std::vector<Code> objects_;
  Key start_;
  std::map<Key, int> index_;
  std::vector<Node> nodes_;
  std::multimap<int, std::pair<int, std::string>> open_;  // Nodes with a saved world for each.
};

// Searches backward from the moves that make the shift.
OptionGuide Guide(const std::vector<Node>& nodes, const Layout& layout, Shift shift,
                  std::size_t actions) {
  OptionGuide guide{.change = shift.Named(layout)};
  std::vector<int> rows(nodes.size(), -1);
  std::deque<std::pair<int, int>> open;  // Nodes, with their distance.
  const auto reach = [&](const std::vector<Edge>& edges, int moves) {
    for (const auto [from, action] : edges) {
      if (!shift.StartsIn(layout, nodes[from].key)) continue;
      if (rows[from] < 0) {
        rows[from] = static_cast<int>(guide.moves.size() / actions);
        guide.states.insert(guide.states.end(), nodes[from].key.begin(), nodes[from].key.end());
        guide.moves.resize(guide.moves.size() + actions);
        open.emplace_back(from, moves);
      }
      guide.moves[rows[from] * actions + action] = moves;
    }
  };
  for (const Node& node : nodes) {
    if (!shift.MadeIn(layout, node.key)) continue;
    reach(node.entries, 1);
    reach(node.endings, 1);
  }
  for (; !open.empty(); open.pop_front()) {
    reach(nodes[open.front().first].entries, open.front().second + 1);
  }
  return guide;
}

}  // namespace

std::vector<OptionGuide> WorkOutGuides(const Blueprint& blueprint, const Abstraction& kappa,
                                       const std::vector<Trajectory>& given) {
  if (blueprint.model.seats.size() > 1 || !blueprint.facts.deterministic ||
      !blueprint.facts.fixed_start) {
    throw InputError("that needs a world with one seat, one start and no chance");
  }
  const Layout& layout = kappa.layout();
  std::vector<Shift> shifts;
  for (const Trajectory& trajectory : given) {
    for (const Shift shift : ListShifts(layout, trajectory)) {
      if (std::ranges::count(shifts, shift) == 0) shifts.push_back(shift);
    }
  }
  const KeyGraph graph(blueprint, kappa, OptionKeyMask(layout, shifts));
  std::vector<OptionGuide> guides;
  guides.reserve(shifts.size());
  for (const Shift shift : shifts) {
    guides.push_back(Guide(graph.nodes(), layout, shift, blueprint.model.seats[0].actions.size()));
  }
  return guides;
}

}  // namespace dooq
