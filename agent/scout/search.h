#pragma once

#include <functional>
#include <vector>

#include "agent/scout/theory.h"

namespace dooq::scout {

// A move that a search comes across.
struct Attempt {
  int from = 0;
  Action action = 0;
  int to = 0;             // May be kNowhere.
  Flags held = 0;         // Before the move.
  bool admitted = false;  // The theory has nothing against it.
};

struct Query {
  std::function<bool(const Attempt&)> wanted;
  Flags fetch = 0;  // Ways that gain one of these properties count as different ways.
  Flags avoid = 0;  // No way may gain one of these.
};

// Breadth-first search of a chart. Of the ways to one place it keeps those that no shorter way
// beats in tools and poisons, so properties that open nothing cost nothing.
class Search {
 public:
  // The actions of a shortest way that ends with a wanted move, at the latest in step `last_step`
  // of the episode. Empty if there is none.
  std::vector<Action> Find(const Chart& chart, const Theory& theory, const Position& from,
                           int last_step, const Query& query, Random& random);

  // A search has run into its limit of work, so an empty way no longer means that there is none.
  [[nodiscard]] bool overwhelmed() const { return overwhelmed_; }

 private:
  static constexpr int kNone = -1;

  struct Node {
    Position at;
    Flags opened = 0;  // The hazards that this way has entered.
    Flags merits = 0;  // Those, and a bit for each set of tools of which it holds one.
    int parent = kNone;
    Action action = kNoAction;
    int rival = kNone;  // The next of the unbeaten ways to the same spot.
  };

  void Offer(Node node, const Theory& theory, Flags fetch);
  [[nodiscard]] std::vector<Action> Trace(int node, Action last) const;

  std::vector<Node> nodes_;
  std::vector<int> unbeaten_;  // By spot.
  std::int64_t work_ = 0;
  bool overwhelmed_ = false;
};

}  // namespace dooq::scout
