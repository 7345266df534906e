#include "cli/check/rehearsal.h"

#include <fmt/core.h>
#include <sodium.h>

#include "core/error.h"

namespace dooq {
namespace {

// Short episodes put many starts and ends into a check.
constexpr int kMostSteps = 12;

int CountSteps(const Sketch& sketch) { return std::min(sketch.brief.max_steps, kMostSteps); }

}  // namespace

Sketch::Sketch(const Candidate& candidate, int variant, std::uint64_t seed)
    : variant(variant),
      seed(Seed(seed).With("seat").value()),
      brief(*candidate.experiment.posts[candidate.post].briefs[variant]),
      stage(candidate.experiment.variants[variant].worlds[brief.world_index], Random(Seed(seed))),
      training(Seed(seed).With("training")),
      evaluation(Seed(seed).With("evaluation")) {
  stage.Reset(training, CountSteps(*this));
}

Rehearsal::Rehearsal(Rig& rig, int lanes)
    : rig_(rig),
      row_words_(rig.candidate().experiment.posts[rig.candidate().post].RowWords()),
      lanes_(lanes) {
  next_.set_lanes(lanes);
  for (const Post& post : rig.candidate().experiment.posts) {
    unseen_.resize(std::max<std::size_t>(unseen_.size(), post.RowWords()));
  }
}

Sketch& Rehearsal::Begin(int lane, int variant, std::uint64_t seed) {
  return Enter(lane, std::make_unique<Sketch>(rig_.candidate(), variant, seed), false);
}

Sketch& Rehearsal::Restore(int lane, std::unique_ptr<Sketch> sketch, const std::string& state) {
  const std::size_t part = std::min(kChunkBytes, state.size() / 2 + 1);
  for (std::size_t offset = 0; offset == 0 || offset < state.size(); offset += part) {
    next_.mutable_restore()->set_lane(lane);
    next_.mutable_restore()->set_offset(offset);
    next_.mutable_restore()->set_chunk(state.substr(offset, part));
    Send();
    rig_.AwaitReply();
  }
  return Enter(lane, std::move(sketch), true);
}

Sketch& Rehearsal::Enter(int lane, std::unique_ptr<Sketch> sketch, bool restored) {
  if (lanes_[lane]) next_.add_ends(lane);
  randombytes_buf(&sketch->ticket, sizeof sketch->ticket);
  wire::Begin& begin = *next_.add_begins();
  begin.set_lane(lane);
  begin.set_variant(sketch->variant);
  begin.set_seed(sketch->seed);
  begin.set_ticket(sketch->ticket);
  begin.set_restored(restored);
  return *(lanes_[lane] = std::move(sketch));
}

std::optional<std::string> Rehearsal::Save(int lane) {
  for (std::string state;;) {
    next_.mutable_save()->set_lane(lane);
    next_.mutable_save()->set_offset(state.size());
    Send();
    const wire::Reply reply = rig_.AwaitReply();
    if (!reply.has_saved()) return std::nullopt;
    state += reply.saved().chunk();
    if (state.size() == reply.saved().size()) return state;
    if (state.size() > reply.saved().size() || reply.saved().chunk().empty()) {
      throw Breach(fmt::format("it sent {} bytes of a state whose size it gave as {}", state.size(),
                               reply.saved().size()));
    }
  }
}

void Rehearsal::MakeDue(int lane, int count) {
  wire::Due& due = *next_.add_due();
  due.set_lane(lane);
  due.set_count(count);
}

bool Rehearsal::Shown(std::size_t lane) const {
  return lane < lanes_.size() && lanes_[lane] &&
         std::ssize(lanes_[lane]->taken) < lanes_[lane]->quota;
}

bool Rehearsal::Show() {
  std::vector<Word> rows(lanes_.size() * row_words_);
  bool busy = false;
  for (std::size_t lane = 0; lane < lanes_.size(); ++lane) {
    if (!Shown(lane)) continue;
    busy = true;
    Sketch& sketch = *lanes_[lane];
    std::vector<Word*> seats(sketch.brief.seats, unseen_.data());
    seats[sketch.brief.seat] = &rows[lane * row_words_];
    sketch.stage.Observe(seats, sketch.evaluating ? row::kEvaluating : 0);
  }
  if (!busy) return false;
  next_.set_rows(rows.data(), rows.size() * sizeof(Word));
  Send();
  return true;
}

wire::Reply Rehearsal::Advance() {
  wire::Reply reply = rig_.AwaitReply();
  std::vector<Action> actions(lanes_.size());
  if (reply.actions().size() != actions.size() * sizeof(Action)) {
    throw Breach(fmt::format("it sent {} bytes of actions for {} lanes", reply.actions().size(),
                             actions.size()));
  }
  std::memcpy(actions.data(), reply.actions().data(), reply.actions().size());
  CheckNotes(reply);
  for (std::size_t lane = 0; lane < lanes_.size(); ++lane) {
    if (Shown(lane)) Act(*lanes_[lane], actions[lane]);
  }
  return reply;
}

void Rehearsal::Play() {
  while (Show()) Advance();
}

void Rehearsal::Send() {
  rig_.Send(next_);
  next_.Clear();
}

void Rehearsal::Act(Sketch& sketch, Action action) {
  Stage& stage = sketch.stage;
  const auto start = [&](bool evaluating) {
    sketch.evaluating = evaluating;
    stage.Reset(evaluating ? sketch.evaluation : sketch.training, CountSteps(sketch));
  };
  if (stage.over()) return start(sketch.evaluates);
  Random& random = sketch.evaluating ? sketch.evaluation : sketch.training;
  std::vector<Action> joint(sketch.brief.seats);
  for (int seat = 0; seat < sketch.brief.seats; ++seat)
    joint[seat] = stage.legal(seat).Pick(random);
  if (const ActionSet legal = stage.legal(sketch.brief.seat); legal.Contains(action)) {
    joint[sketch.brief.seat] = action;
  } else if (illegal_action.empty()) {
    illegal_action =
        fmt::format("it chose {} where the legal bits were {:#b}", action, legal.bits());
  }
  if (!sketch.evaluating) sketch.taken.push_back(action);
  stage.Step(joint, random);
  if (sketch.evaluating && stage.over()) start(false);
}

void Rehearsal::CheckNotes(const wire::Reply& reply) {
  const auto note = [&](const std::string& fault) {
    if (bad_note.empty()) bad_note = fault;
  };
  for (const wire::TableSize& size : reply.sizes()) {
    if (size.lane() >= lanes_.size()) note("it sent the size of a lane that does not exist");
  }
  for (const wire::Broadcast& sent : reply.broadcasts()) {
    if (!Shown(sent.lane())) {
      note("it broadcast in an idle lane");
    } else if (lanes_[sent.lane()]->evaluating) {
      note("it broadcast during an evaluation");
    }
    try {
      ParseTrajectory(sent.trajectory());
    } catch (const InputError& error) {
      note(fmt::format("it broadcast a {}", error.what()));
    }
  }
}

}  // namespace dooq
