// The dooq program with one more learner, `plain-plan`: the baseline that dooq-plan is measured
// against in mazes. It keys a model by the place and a set K of properties, tries every move in
// every state of that model, and grows K whenever two logged moves contradict each other.

#include <algorithm>
#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>
#include <optional>

#include "agent/scout/gate.h"
#include "cli/program.h"
#include "core/shift.h"

namespace dooq {
namespace {

using scout::Flags;
constexpr int kMoves = 4;
constexpr int kFar = 1 << 30;

enum class Result { kMoved, kBumped, kDied };

struct Point {
  Word place = 0;
  Flags held = 0;
};

struct Transition {
  Point from;
  Action move = 0;
  Result result = Result::kMoved;
  Point to;
  bool exits = false;
};

// The log, keyed by the properties in K.
class KeyedModel {
 public:
  struct State {
    Point point;
    std::array<int, kMoves> logged = {-1, -1, -1, -1};
    std::array<int, kMoves> next = {-1, -1, -1, -1};
    std::vector<std::pair<int, Action>> entries;
    int distance = kFar;  // To the exit.
    Action policy = kNoAction;
  };

  KeyedModel(const std::vector<Transition>& log, Flags keys) : keys(keys) {
    for (int i = 0; i < std::ssize(log); ++i) Add(log, i);
  }

  [[nodiscard]] int Find(Point point) const {
    const auto found = index_.find({point.place, point.held & keys});
    return found == index_.end() ? -1 : found->second;
  }

  int Meet(Point point) {
    point.held &= keys;
    const auto [at, added] = index_.try_emplace({point.place, point.held}, states.size());
    if (added) states.push_back({point});
    return at->second;
  }

  void Add(const std::vector<Transition>& log, int index) {
    const Transition& move = log[index];
    const int from = Meet(move.from);
    if (const int other = states[from].logged[move.move]; other >= 0) {
      if (log[other].result != move.result && !contradiction) contradiction = {other, index};
      return;
    }
    states[from].logged[move.move] = index;
    if (move.exits) Shorten(from, move.move, 1);
    if (move.exits || move.result != Result::kMoved) return;
    const int to = Meet(move.to);
    states[from].next[move.move] = to;
    states[to].entries.emplace_back(from, move.move);
    Shorten(from, move.move, states[to].distance + 1);
  }

  Flags keys;
  std::vector<State> states;
  std::optional<std::pair<int, int>> contradiction;

 private:
  // Eq. 2 and Eq. 5, in steps, pushed back through all predecessors.
  void Shorten(int first, Action first_move, int first_distance) {
    for (std::deque<std::array<int, 3>> open = {{first, first_move, first_distance}}; !open.empty();
         open.pop_front()) {
      const auto [state, move, distance] = open.front();
      if (distance >= states[state].distance) continue;
      states[state].distance = distance;
      states[state].policy = move;
      for (const auto& [from, by] : states[state].entries) open.push_back({from, by, distance + 1});
    }
  }

  boost::unordered_flat_map<std::pair<Word, Flags>, int> index_;
};

class PlainPlanner final : public Learner {
 public:
  explicit PlainPlanner(const SeatBrief& brief)
      : layout_(brief.layout), place_mask_(OptionKeyMask(brief.layout, {})[0]) {}

  Action Act(const Observation& seen, double /*epsilon*/, Random& random) override {
    if (seen.evaluating()) return std::max(PolicyAt(Read(seen)), 0);
    if (seen.starts()) {
      start_ = here_ = Read(seen);
      path_.clear();
      calm_ = explored_ = false;
    }
    while (model_.contradiction && Resolve(random)) path_.clear();
    if (path_.empty()) Plan(random);
    move_ = path_.back();
    path_.pop_back();
    return move_;
  }

  void Learn(const Observation& result) override {
    const Point to = Read(result);
    Transition move{here_, move_, Result::kMoved, to, result.succeeded()};
    if (to.place == here_.place) move.result = Result::kBumped;
    if (result.terminated() && !result.succeeded()) move.result = Result::kDied;
    if (to.held != here_.held) {
      gifts_[to.place] |= to.held & ~here_.held;
      calm_ = false;
      path_.clear();
    }
    if (!Logged(here_, move_)) {
      const int index = static_cast<int>(log_.size());
      std::vector<int>& tries = tries_[{here_.place, move_}];
      for (const int other : tries) {
        if (log_[other].result != move.result) mixed_.emplace_back(other, index);
      }
      tries.push_back(index);
      log_.push_back(move);
      model_.Add(log_, index);
    }
    // The model keeps one outcome of each move, so another may lead where no search has looked.
    const int next = model_.states[model_.Find(here_)].next[move_];
    if (to.place != here_.place && next != model_.Find(to)) calm_ = explored_ = false;
    here_ = to;
  }

  void Persist(Archive& /*archive*/) override {}  // Its runs are not resumed.

 private:
  using State = KeyedModel::State;

  [[nodiscard]] Point Read(const Observation& seen) const {
    Point point{seen.state()[0] & place_mask_};
    for (std::size_t i = 0; i < layout_.properties.size(); ++i) {
      if (layout_.properties[i].Read(seen.state()) > 0) point.held |= Flags{1} << i;
    }
    return point;
  }

  [[nodiscard]] Action PolicyAt(Point point) const {
    const int state = model_.Find(point);
    return state < 0 ? kNoAction : model_.states[state].policy;
  }

  bool Logged(Point from, Action move) {
    return std::ranges::any_of(tries_[{from.place, move}],
                               [&](int index) { return log_[index].from.held == from.held; });
  }

  // The properties that are yes in every try with one result, and no in every try with the other.
  Flags Separating(const Transition& one, const Transition& other) {
    std::array<Flags, 2> always = {scout::kAllFlags, scout::kAllFlags};
    std::array<Flags, 2> ever = {};
    for (const int index : tries_[{one.from.place, one.move}]) {
      const Transition& move = log_[index];
      if (move.result != one.result && move.result != other.result) continue;
      always[move.result == one.result ? 0 : 1] &= move.from.held;
      ever[move.result == one.result ? 0 : 1] |= move.from.held;
    }
    return (always[0] & ~ever[1]) | (always[1] & ~ever[0]);
  }

  Flags AllSeparating() {
    Flags all = 0;
    for (const auto& [one, other] : mixed_) all |= Separating(log_[one], log_[other]);
    return all;
  }

  bool AddFrom(Flags candidates, Random& random) {
    candidates &= ~model_.keys;
    if (candidates == 0) return false;
    model_ = KeyedModel(log_, model_.keys | Flags{1} << ActionSet(candidates).Pick(random));
    calm_ = explored_ = false;
    return true;
  }

  bool Resolve(Random& random) {
    while (const auto pair = model_.contradiction) {
      const Flags differ = log_[pair->first].from.held ^ log_[pair->second].from.held;
      const Flags narrow = differ & Separating(log_[pair->first], log_[pair->second]);
      if (!AddFrom(narrow != 0 ? narrow : differ, random)) return false;
    }
    std::vector<int> members;
    for (const int member : ActionSet(model_.keys)) members.push_back(member);
    random.Shuffle(members);
    for (const int member : members) {
      KeyedModel pruned(log_, model_.keys & ~(Flags{1} << member));
      if (!pruned.contradiction) model_ = std::move(pruned);
    }
    audited_ = false;
    return true;
  }

  // The moves up to the nearest wanted one, the first last.
  template <typename Wanted>
  std::vector<Action> Nearest(Point from, Random& random, Wanted wanted) {
    std::array<Action, kMoves> moves = {0, 1, 2, 3};
    random.Shuffle(moves);
    std::vector<std::array<int, 3>> open = {{model_.Meet(from), -1, kNoAction}};
    std::vector<bool> seen(model_.states.size());
    seen[open[0][0]] = true;
    for (int at = 0; at < std::ssize(open); ++at) {
      const State& state = model_.states[open[at][0]];
      for (const Action move : moves) {
        if (wanted(state, move)) {
          std::vector<Action> path = {move};
          for (int back = at; back > 0; back = open[back][1]) path.push_back(open[back][2]);
          return path;
        }
        if (state.next[move] < 0 || seen[state.next[move]]) continue;
        seen[state.next[move]] = true;
        open.push_back({state.next[move], at, move});
      }
    }
    return {};
  }

  bool IsRetry(const State& state, Action move) {
    const Transition& logged = log_[state.logged[move]];
    const Flags held = here_.held | state.point.held;
    if (logged.result != Result::kMoved) return !Logged({state.point.place, held}, move);
    return (gifts_[logged.to.place] & ~held) != 0;
  }

  void Plan(Random& random) {
    const auto missing = [](const State& state, Action move) { return state.logged[move] < 0; };
    const auto retry = [&](const State& state, Action move) { return IsRetry(state, move); };
    while (!calm_) {
      if (!explored_) path_ = Nearest(here_, random, missing);
      explored_ = path_.empty();
      if (path_.empty() && (!audited_ || PolicyAt(here_) == kNoAction)) {
        path_ = Nearest(here_, random, retry);
      }
      if (!path_.empty()) return;
      if (AddFrom(AllSeparating(), random)) continue;
      audited_ = audited_ || PolicyAt(start_) != kNoAction;
      calm_ = PolicyAt(here_) != kNoAction || PolicyAt(start_) != kNoAction ||
              !Nearest(start_, random, missing).empty() || !AddFrom(here_.held, random);
    }
    path_ = {PolicyAt(here_) == kNoAction ? random.Below(kMoves) : PolicyAt(here_)};
  }

  const Layout& layout_;
  Word place_mask_;
  std::vector<Transition> log_;
  boost::unordered_flat_map<std::pair<Word, Action>, std::vector<int>> tries_;
  std::vector<std::pair<int, int>> mixed_;  // Tries of one move with different results.
  boost::unordered_flat_map<Word, Flags> gifts_;
  KeyedModel model_{log_, 0};
  bool audited_ = false;
  // Searches that are known to find nothing: the one for missing moves, and all of them.
  bool explored_ = false;
  bool calm_ = false;
  Point start_;
  Point here_;
  Action move_ = kNoAction;
  std::vector<Action> path_;
};

std::unique_ptr<Learner> Make(const SeatBrief& brief) {
  return std::make_unique<PlainPlanner>(brief);
}

}  // namespace
}  // namespace dooq

int main(int argc, char** argv) {
  dooq::Catalog catalog = dooq::BuiltInCatalog();
  catalog.learners.push_back({.name = "plain-plan", .make = dooq::Make});
  return dooq::Main(argc, argv, std::move(catalog));
}
