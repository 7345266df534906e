#pragma once

#include <optional>
#include <vector>

#include "agent/scout/gate.h"
#include "agent/state_index.h"
#include "core/learner.h"

namespace dooq::scout {

inline constexpr int kNowhere = -1;

// A place: the values of all attributes that are not properties. It may be only a guess.
struct Spot {
  int gate = 0;     // Places with the same gift have the same gate.
  Flags gift = 0;   // The properties that entering it gives.
  ActionSet legal;  // Empty until the agent has stood here.
  ActionSet tried;
  int entered = -1;  // The last episode that entered it. It stays open in that episode.
  bool goal = false;

  void Persist(Archive& archive) { archive(gate, gift, legal, tried, entered, goal); }
};

// Where the agent is, or would be at the start.
struct Position {
  int spot = kNowhere;
  int steps = 0;  // Of the episode.
  Flags held = 0;
};

// What one move added to the chart.
enum class News {
  kNone,           // Nothing that opens a way or changes the conditions of one.
  kWays,           // There may be ways that there were not.
  kConditions,     // What is known of tools, poisons or gifts changed.
  kContradiction,  // The world is not of the kind that a chart describes.
};

// The model of a world in which each action, unless it fails, always shifts the attributes of the
// place by the same amounts, like an arithmetic effect of an OO-MDP. Whether it fails depends on
// the place that it would enter and on the properties, which only places give and nothing takes
// away.
class Chart {
 public:
  explicit Chart(const SeatBrief& brief);

  // Returns false if the episode starts elsewhere than the first did.
  bool Start(const Observation& seen);
  News Move(Action action, const Observation& result);

  [[nodiscard]] const Position& start() const { return start_; }
  [[nodiscard]] const Position& here() const { return here_; }
  [[nodiscard]] bool EnteredNow(int spot) const { return spots_[spot].entered == episode_; }
  [[nodiscard]] Flags gifts() const { return gifts_; }

  [[nodiscard]] int actions() const { return actions_; }
  [[nodiscard]] int size() const { return static_cast<int>(spots_.size()); }
  [[nodiscard]] const Spot& spot(int index) const { return spots_[index]; }
  [[nodiscard]] const Gate& GateOf(int spot) const { return gates_[spots_[spot].gate]; }
  // Where an action would lead, or kNowhere if that is outside the attributes' domains.
  [[nodiscard]] int Next(int spot, Action action) const { return links_[spot * actions_ + action]; }

  [[nodiscard]] bool Unknown(int spot) const {
    return !GateOf(spot).passed() && !GateOf(spot).failed();
  }
  // Whether a place that was never entered may have unknown places behind it.
  [[nodiscard]] bool Promising(int spot) const;

  [[nodiscard]] std::size_t bytes() const;
  void Persist(Archive& archive);

 private:
  using Place = std::vector<int>;

  [[nodiscard]] Place PlaceIn(AbstractState state) const;
  // Returns the properties that rose, or nothing if one fell.
  std::optional<Flags> Count(AbstractState state);

  int SpotAt(const Place& place);
  int AddSpot(const Place& place);
  void Link(int spot);
  void LearnEffect(Action action, const Place& from, const Place& to);
  News Fail(int spot, bool died);
  void Survey(int index, Flags gift, const Observation& result);
  News Enter(int index, Flags gift, const Observation& result);

  const Layout* layout_;
  int actions_;
  std::vector<Field> fields_;  // Of a place.

  std::vector<Place> effects_;  // By action. Empty until the action has moved the agent.
  StateIndex index_;
  std::vector<int> indexed_;  // The spot of each place in index_.
  std::vector<Spot> spots_;
  std::vector<Place> places_;  // By spot. Empty behind an action whose effect is unknown.
  std::vector<int> links_;     // By spot and action.
  std::vector<Gate> gates_;
  Flags gifts_ = 0;

  Position start_;
  Position here_;
  std::vector<int> counts_;  // By property.
  int episode_ = 0;
};

}  // namespace dooq::scout
