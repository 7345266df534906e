#include "env_server/stage.h"

#include <numeric>

#include "core/unroll.h"

namespace dooq {
namespace {

// Below this a discount would soon be subnormal, which some processors multiply very slowly.
constexpr double kLeastDiscount = 1e-290;

constexpr Word StatusAfter(Outcome outcome) {
  switch (outcome) {
    case Outcome::kRunning:
      return static_cast<Word>(Status::kRunning);
    case Outcome::kSuccess:
      return static_cast<Word>(Status::kTerminated) | row::kSuccess;
    case Outcome::kFailure:
      return static_cast<Word>(Status::kTerminated);
    case Outcome::kTruncated:
      break;
  }
  return static_cast<Word>(Status::kTruncated);
}

}  // namespace

Stage::Stage(const WorldPlan& plan, Random setup)
    : plan_(plan),
      world_(plan.blueprint->Make(setup)),
      seats_(static_cast<int>(plan.seats.size())),
      merged_(plan.merged()),
      gamma_(plan.gamma()),
      objects_(plan.blueprint->model.CountObjects()),
      legal_(seats_),
      rewards_(seats_) {
  for (int seat = 0; seat < seats_; ++seat) {
    if (plan.seats[seat].needs == Needs::kNothing || !plan.seats[seat].brief) continue;
    Team team{seat, std::vector<int>(seats_ - 1), std::vector<Action>(seats_ - 1)};
    std::iota(team.order.begin(), team.order.end(), 1);
    teams_.push_back(std::move(team));
  }
}

void Stage::Reset(Random& random, int max_steps) {
  world_->Reset(random);
  max_steps_ = max_steps;
  sums_ = {};
  discount_ = 1;
  status_ = static_cast<Word>(Status::kStart);
  std::ranges::fill(rewards_, 0);
  for (Team& team : teams_) std::ranges::fill(team.actions, 0);
}

void Stage::Step(std::span<const Action> joint, Random& random) {
  Outcome outcome = world_->Step(joint, random, rewards_);
  if (++sums_.steps == max_steps_ && outcome == Outcome::kRunning) outcome = Outcome::kTruncated;
  sums_.outcome = outcome;
  status_ = StatusAfter(outcome);
  double paid = 0;
  WithCount<3>(seats_,
               [&](auto seats) { Times(seats, [&](int seat) { paid += rewards_[seat]; }); });
  sums_.total += paid;
  sums_.discounted += discount_ * paid;
  discount_ = discount_ > kLeastDiscount ? discount_ * gamma_ : 0;
  for (Team& team : teams_) {
    for (int i = 0; i < seats_ - 1; ++i) team.actions[i] = joint[team.order[i]];
  }
}

void Stage::Observe(std::span<Word* const> rows, Word flags) {
  if (merged_) {
    ObserveMerged(rows[0], flags);
  } else {
    WithCount<3>(seats_, [&](auto seats) {
      Times(seats, [&](int seat) { ObserveSeat(seat, rows[seat], status_ | flags); });
    });
  }
  if (!teams_.empty()) ObserveTeams(rows);
}

inline void Stage::ObserveSeat(int seat, Word* row, Word status) {
  const Sight sight = world_->Look(seat, objects_);
  row[row::kReward] = std::bit_cast<Word>(rewards_[seat]);
  row[row::kLegal] = (legal_[seat] = sight.legal).bits();
  const Word any = plan_.seats[seat].kappa.Apply(objects_, row + row::kState);
  row[row::kStatus] = status | (Word{sight.may_be_blind} & Word{any == 0}) * row::kBlind;
}

void Stage::ObserveMerged(Word* row, Word flags) {
  Word* state = row + row::kState;
  for (int seat = 0; seat < seats_; ++seat) {
    const Abstraction& kappa = plan_.seats[seat].kappa;
    legal_[seat] = world_->Look(seat, objects_).legal;
    kappa.Apply(objects_, state);
    state += kappa.layout().words;
  }
  row[row::kStatus] = status_ | flags;
  row[row::kReward] =
      std::bit_cast<Word>(std::accumulate(rewards_.begin(), rewards_.end(), 0.0) / seats_);
  row[row::kLegal] = legal_[0].bits();
}

void Stage::ObserveTeams(std::span<Word* const> rows) {
  for (Team& team : teams_) {
    const SeatPlan& seat = plan_.seats[team.seat];
    if (!merged_) {
      world_->Look(team.seat, objects_);
      seat.kappa.ListTeammates(objects_, team.order);
    }
    Word* word = rows[team.seat] + row::kState + seat.brief->layout.words;
    for (int i = 0; i < seats_ - 1; ++i) {
      *word++ = legal_[team.order[i]].bits();
      *word++ = team.actions[i];
    }
  }
}

Episode Stage::episode() const {
  return {sums_.steps, sums_.outcome, sums_.total / seats_, sums_.discounted / seats_};
}

}  // namespace dooq
