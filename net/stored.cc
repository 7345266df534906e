#include "net/stored.h"

#include "core/error.h"
#include "core/limits.h"
#include "dooq/stored.pb.h"

namespace dooq {
namespace {

void Encode(const WorldResult& world, stored::WorldResult& message) {
  stored::Training& training = *message.mutable_training();
  for (const Episode& episode : world.training) {
    training.add_steps(episode.steps);
    training.add_outcome(static_cast<int>(episode.outcome));
    training.add_total(episode.total);
    training.add_discounted(episode.discounted);
  }
  for (const Evaluation& evaluation : world.evaluations) {
    stored::Evaluation& item = *message.add_evaluations();
    item.set_episode(evaluation.episode);
    item.set_optimal(evaluation.optimal);
    item.set_steps(evaluation.steps);
    item.set_total(evaluation.total);
    item.set_discounted(evaluation.discounted);
    item.set_entries(evaluation.entries);
  }
  for (Tape tape : world.tapes) {
    stored::Tape& item = *message.add_tapes();
    item.set_episodes(tape.episodes);
    item.set_evaluation(tape.evaluation);
    item.set_chance(Archive::Save(tape.chance));
    item.set_actions(tape.actions.data(), tape.actions.size());
  }
}

WorldResult Decode(const stored::WorldResult& message) {
  const stored::Training& training = message.training();
  const int episodes = training.steps_size();
  if (training.outcome_size() != episodes || training.total_size() != episodes ||
      training.discounted_size() != episodes) {
    throw ProtocolError("a trial's result has columns of different lengths");
  }
  WorldResult world;
  world.training.reserve(episodes);
  for (int i = 0; i < episodes; ++i) {
    world.training.push_back({training.steps(i), static_cast<Outcome>(training.outcome(i)),
                              training.total(i), training.discounted(i)});
  }
  for (const stored::Evaluation& item : message.evaluations()) {
    world.evaluations.push_back({item.episode(), item.optimal(), item.steps(), item.total(),
                                 item.discounted(), item.entries()});
  }
  for (const stored::Tape& item : message.tapes()) {
    Tape& tape = world.tapes.emplace_back(Tape{item.episodes(), item.evaluation(), Random()});
    Archive::Load(item.chance(), tape.chance);
    tape.actions.assign(item.actions().begin(), item.actions().end());
  }
  return world;
}

}  // namespace

std::string EncodeResult(const TrialResult& result) {
  stored::TrialResult message;
  message.set_variant(result.job.variant);
  message.set_trial(result.job.trial);
  message.set_joint_steps(result.joint_steps);
  for (const WorldResult& world : result.worlds) Encode(world, *message.add_worlds());
  for (const Broadcast& entry : result.broadcasts) {
    stored::Broadcast& item = *message.add_broadcasts();
    item.set_cycle(entry.cycle);
    item.set_world(entry.world);
    item.set_seat(entry.seat);
    item.set_trajectory(FormatTrajectory(entry.trajectory));
  }
  return message.SerializeAsString();
}

TrialResult DecodeResult(std::string_view bytes) {
  stored::TrialResult message;
  if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())) ||
      message.variant() < 0 || message.variant() >= limits::kVariants || message.trial() < 0 ||
      message.trial() >= limits::kTrials) {
    throw ProtocolError("a trial's result is malformed");
  }
  TrialResult result{.job = {message.variant(), message.trial()},
                     .joint_steps = message.joint_steps()};
  for (const stored::WorldResult& world : message.worlds()) result.worlds.push_back(Decode(world));
  for (const stored::Broadcast& item : message.broadcasts()) {
    result.broadcasts.push_back(
        {item.cycle(), item.world(), item.seat(), ParseTrajectory(item.trajectory())});
  }
  return result;
}

// Saving only reads.
std::string EncodeSnapshot(const Snapshot& snapshot) {
  return Archive::Save(const_cast<Snapshot&>(snapshot));
}

Snapshot DecodeSnapshot(std::string_view bytes) {
  Snapshot snapshot;
  Archive::Load(bytes, snapshot);
  return snapshot;
}

}  // namespace dooq
