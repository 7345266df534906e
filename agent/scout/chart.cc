#include "agent/scout/chart.h"

#include <algorithm>
#include <utility>

#include "core/shift.h"

namespace dooq::scout {
namespace {

constexpr int kUnlinked = -2;

}  // namespace

Chart::Chart(const SeatBrief& brief)
    : layout_(&brief.layout),
      actions_(static_cast<int>(brief.actions.size())),
      effects_(actions_),
      index_(brief.layout.words) {
  const std::vector<Word> unnamed = OptionKeyMask(brief.layout, {});
  for (const Field& field : brief.layout.fields) {
    if (field.bits > 0 && (unnamed[field.word] >> field.shift & 1) != 0) fields_.push_back(field);
  }
}

Chart::Place Chart::PlaceIn(AbstractState state) const {
  Place place;
  place.reserve(fields_.size());
  for (const Field& field : fields_) place.push_back(field.Read(state));
  return place;
}

std::optional<Flags> Chart::Count(AbstractState state) {
  Flags risen = 0;
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    const int count = layout_->properties[i].Read(state);
    if (count < counts_[i]) return std::nullopt;
    if (count > std::exchange(counts_[i], count)) risen |= Flags{1} << i;
  }
  return risen;
}

int Chart::AddSpot(const Place& place) {
  spots_.push_back({.gate = size()});
  places_.push_back(place);
  gates_.emplace_back();
  links_.resize(links_.size() + actions_, kUnlinked);
  return size() - 1;
}

int Chart::SpotAt(const Place& place) {
  std::vector<Word> key(layout_->words);
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    const Field& field = fields_[i];
    if (place[i] < field.min || place[i] > field.max) return kNowhere;
    key[field.word] |= static_cast<Word>(place[i] - field.min) << field.shift;
  }
  const int number = index_.Add(key);
  if (number == std::ssize(indexed_)) indexed_.push_back(AddSpot(place));
  return indexed_[number];
}

// Guesses where the actions lead from a spot. While an effect is unknown, that is a nameless spot.
void Chart::Link(int spot) {
  for (Action action = 0; action < actions_ && !places_[spot].empty(); ++action) {
    if (Next(spot, action) != kUnlinked) continue;
    Place place = effects_[action];
    for (std::size_t i = 0; i < place.size(); ++i) place[i] += places_[spot][i];
    const int next = place.empty() ? AddSpot({}) : SpotAt(place);
    links_[spot * actions_ + action] = next;
  }
}

void Chart::LearnEffect(Action action, const Place& from, const Place& to) {
  effects_[action] = to;
  for (std::size_t i = 0; i < to.size(); ++i) effects_[action][i] -= from[i];
  for (int spot = 0; spot < size(); ++spot) {
    const int nameless = std::exchange(links_[spot * actions_ + action], kUnlinked);
    if (nameless == kUnlinked) continue;
    Link(spot);
    Gate seen = std::exchange(gates_[nameless], {});
    const int next = Next(spot, action);
    if (next != kNowhere && !GateOf(next).passed()) gates_[next].Absorb(seen);
  }
}

bool Chart::Promising(int spot) const {
  for (Action action = 0; action < actions_; ++action) {
    const int next = Next(spot, action);
    if (next == kUnlinked || (next != kNowhere && Unknown(next))) return true;
  }
  return false;
}

bool Chart::Start(const Observation& seen) {
  ++episode_;
  counts_.assign(layout_->properties.size(), 0);
  here_ = {.spot = SpotAt(PlaceIn(seen.state())), .held = Count(seen.state()).value_or(0)};
  if (here_.spot == kNowhere || fields_.empty()) return false;
  if (start_.spot == kNowhere) start_ = here_;
  return here_.spot == start_.spot && here_.held == start_.held &&
         Enter(here_.spot, 0, seen) != News::kContradiction;
}

News Chart::Move(Action action, const Observation& result) {
  const int from = here_.spot;
  spots_[from].tried = spots_[from].tried.With(action);
  ++here_.steps;
  const std::optional<Flags> gift = Count(result.state());
  const Place place = PlaceIn(result.state());
  const bool moved = place != places_[from];
  if (!gift || (!moved && *gift != 0)) return News::kContradiction;

  News news = News::kNone;
  if (moved && effects_[action].empty() && !result.terminated()) {
    LearnEffect(action, Place(places_[from]), place);
    news = News::kConditions;
  }
  const int next = Next(from, action);
  if (result.terminated() ? !result.succeeded() : !moved) {
    return std::max(news, Fail(next, result.terminated()));
  }
  if (next == kNowhere || (!result.terminated() && place != places_[next])) {
    return News::kContradiction;
  }
  return std::max(news, Enter(next, *gift, result));
}

News Chart::Fail(int spot, bool died) {
  if (spot == kNowhere) return died ? News::kContradiction : News::kNone;
  if (EnteredNow(spot)) return News::kContradiction;
  Link(spot);
  Gate& gate = gates_[spots_[spot].gate];
  if (!(died ? gate.Die(here_.held) : gate.Bump(here_.held))) return News::kNone;
  if (!gate.Explicable()) return News::kContradiction;
  return gate.passed() || gate.killed() ? News::kConditions : News::kNone;
}

// Describes a spot at its first entry.
void Chart::Survey(int index, Flags gift, const Observation& result) {
  Link(index);
  Spot& spot = spots_[index];
  if (gift != 0 && Within(gift, gifts_)) {
    const auto alike = std::ranges::find(spots_, gift, &Spot::gift);
    if (alike != spots_.end()) spot.gate = alike->gate;
    if (spot.gate != index) gates_[spot.gate].Absorb(gates_[index]);
  }
  spot.gift = gift;
  spot.legal = result.legal();
  spot.goal = result.terminated();
  gifts_ |= gift;
}

News Chart::Enter(int index, Flags gift, const Observation& result) {
  const bool first = !GateOf(index).passed();
  if (first) Survey(index, gift, result);
  Spot& spot = spots_[index];
  Gate& gate = gates_[spot.gate];
  const bool told = std::exchange(spot.entered, episode_) != episode_ && gate.Pass(here_.held);
  here_.spot = index;
  here_.held |= gift;
  if (spot.goal != result.terminated() || (!spot.goal && spot.legal != result.legal()) ||
      !Within(gift, spot.gift) || !Within(spot.gift, here_.held) ||
      ((first || told) && !gate.Explicable())) {
    return News::kContradiction;
  }
  if ((first || told) && (gate.failed() || spot.gift != 0)) return News::kConditions;
  return first ? News::kWays : News::kNone;
}

std::size_t Chart::bytes() const {
  constexpr std::size_t kHeap = 64;  // A place, and the failures of a gate.
  return index_.bytes() + links_.capacity() * sizeof(int) +
         spots_.capacity() * (sizeof(Spot) + sizeof(Place) + sizeof(Gate) + kHeap);
}

void Chart::Persist(Archive& archive) {
  archive(effects_, index_, indexed_, spots_, places_, links_, gates_, gifts_);
  archive(start_, here_, counts_, episode_);
}

}  // namespace dooq::scout
