#include "env_server/gallery.h"

#include <fmt/core.h>

#include "core/error.h"
#include "core/version.h"
#include "dooq/worlds.pb.h"
#include "net/briefs.h"
#include "net/socket.h"

namespace dooq {
namespace {

template <typename T>
void Unpack(std::string_view bytes, std::span<T> values) {
  if (bytes.size() != values.size_bytes()) throw ProtocolError("a request has the wrong length");
  std::memcpy(values.data(), bytes.data(), bytes.size());
}

template <typename T>
T Unpack(std::string_view bytes) {
  T value{};
  Unpack(bytes, std::span(&value, 1));
  return value;
}

}  // namespace

Gallery::Gallery(WorldPlan plan, Random setup, int lanes)
    : plan_(std::move(plan)), seats_(plan_.seats.size()), joint_(seats_) {
  for (std::size_t seat = 0; seat < seats_; ++seat) {
    plan_.seats[seat].needs = Needs::kNothing;  // Whatever learner the experiment names.
    const Layout& layout = plan_.seats[seat].kappa.layout();
    fields_ = std::max(fields_, layout.fields.size());
    actions_ = std::max(actions_, plan_.blueprint->model.seats[seat].actions.size());
    row_starts_.push_back(rows_.emplace_back(row::kState + layout.words).data());
  }
  const std::size_t per_lane =
      seats_ * (sizeof(double) + sizeof(Code) * fields_ + actions_ + 1) + 2;
  if (per_lane * lanes > kMessageBytes) {
    throw InputError(fmt::format("world '{}' fits at most {} lanes in one process", plan_.name,
                                 kMessageBytes / per_lane));
  }
  frame_.resize(per_lane * lanes);
  asked_.resize(seats_ * lanes);
  rewards_ = frame_.data();
  observations_ = rewards_ + asked_.size() * sizeof(double);
  legal_ = observations_ + asked_.size() * sizeof(Code) * fields_;
  replaced_ = legal_ + asked_.size() * actions_;
  terminated_ = replaced_ + asked_.size();
  truncated_ = terminated_ + lanes;
  lanes_.reserve(lanes);
  for (int lane = 0; lane < lanes; ++lane) lanes_.push_back({Stage(plan_, setup), Random()});
}

std::string Gallery::Offer() const {
  wire::Offer offer;
  offer.set_protocol(kProtocolVersion);
  for (std::size_t seat = 0; seat < seats_; ++seat) {
    const SeatPlan& plan = plan_.seats[seat];
    SeatBrief brief = *(plan.brief ? plan.brief : plan_.seats[0].brief);
    brief.seat = static_cast<int>(seat);
    brief.layout = plan.kappa.layout();
    brief.actions = plan_.blueprint->model.seats[seat].actions;
    wire::Welcome welcome;
    Encode(Post{.briefs = {std::make_shared<SeatBrief>(std::move(brief))}}, welcome);
    *offer.add_seats() = welcome.briefs(0);
  }
  return offer.SerializeAsString();
}

std::string_view Gallery::Answer(std::string_view request) {
  if (request.starts_with('s')) return Step(request.substr(1)) ? frame_ : std::string_view();
  if (request.starts_with('d')) {
    const Lane& lane = lanes_.at(Unpack<std::uint32_t>(request.substr(1)));
    return drawing_ = FormatScene(lane.stage.world().Draw());
  }
  if (!request.starts_with('r')) throw ProtocolError("a request is of no known kind");
  Reset(request.substr(1));
  return frame_;
}

void Gallery::Reset(std::string_view seed) {
  std::fill_n(replaced_, asked_.size(), 0);
  for (std::size_t lane = 0; lane < lanes_.size(); ++lane) {
    auto& [stage, chance] = lanes_[lane];
    if (!seed.empty()) chance = Random(Seed(Unpack<std::uint64_t>(seed)).With(lane));
    stage.Reset(chance, plan_.max_steps);
    Show(lane);
  }
}

bool Gallery::Step(std::string_view actions) {
  Unpack(actions, std::span(asked_));
  const std::vector<Role>& roles = plan_.blueprint->model.seats;
  for (auto asked = asked_.begin(); asked != asked_.end();) {
    for (const Role& role : roles) {
      if (static_cast<std::uint64_t>(*asked++) >= role.actions.size()) return false;
    }
  }
  const Action wait = plan_.blueprint->facts.wait_action;
  for (std::size_t lane = 0; lane < lanes_.size(); ++lane) {
    auto& [stage, chance] = lanes_[lane];
    for (std::size_t seat = 0; seat < seats_; ++seat) {
      // Most learning libraries know nothing of masks, and the checkers of both sample without.
      const ActionSet legal = stage.legal(static_cast<int>(seat));
      const auto asked = static_cast<Action>(asked_[lane * seats_ + seat]);
      joint_[seat] = legal.Contains(asked) ? asked : legal.Contains(wait) ? wait : *legal.begin();
      replaced_[lane * seats_ + seat] = static_cast<char>(joint_[seat] != asked && !stage.over());
    }
    stage.over() ? stage.Reset(chance, plan_.max_steps) : stage.Step(joint_, chance);
    Show(lane);
  }
  return true;
}

void Gallery::Show(std::size_t lane) {
  lanes_[lane].stage.Observe(row_starts_, 0);
  for (std::size_t seat = 0; seat < seats_; ++seat) {
    const Word* row = row_starts_[seat];
    const std::size_t index = lane * seats_ + seat;
    std::memcpy(rewards_ + index * sizeof(double), row + row::kReward, sizeof(double));
    char* out = observations_ + index * fields_ * sizeof(Code);
    for (const Field& field : plan_.seats[seat].kappa.layout().fields) {
      const int value = field.Read({row + row::kState, row + rows_[seat].size()}) - field.min;
      std::memcpy(std::exchange(out, out + sizeof value), &value, sizeof value);
    }
    char* legal = legal_ + index * actions_;
    const Word bits = row[row::kLegal];
    for (std::size_t action = 0, end = actions_; action < end; ++action) {
      legal[action] = static_cast<char>(bits >> action & 1);
    }
  }
  const Status status = Observation(row_starts_[0], 0).status();
  terminated_[lane] = static_cast<char>(status == Status::kTerminated);
  truncated_[lane] = static_cast<char>(status == Status::kTruncated);
}

}  // namespace dooq
