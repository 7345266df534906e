#include "cli/check/rules.h"

#include <fmt/core.h>

#include <cstdlib>
#include <system_error>

#include "coordinator/roster.h"
#include "core/error.h"
#include "net/briefs.h"

namespace dooq {
namespace {

constexpr int kActions = 150;  // Of one sketch.
constexpr int kHalf = 77;
constexpr std::uint64_t kSeed = 1;
constexpr int kEntries = 3;  // Of a log.

// The trial whose actions Exam::reference holds.
Sketch& BeginUsual(Exam& exam, Rehearsal& rehearsal, int lane = 0, int quota = kActions) {
  Sketch& sketch = rehearsal.Begin(lane, exam.variants[0], kSeed);
  sketch.quota = quota;
  return sketch;
}

void Compare(const std::vector<Action>& taken, const std::vector<Action>& expected,
             std::string_view circumstance) {
  if (taken == expected) return;
  throw Breach(fmt::format("{}, its training action {} was not the one it took before",
                           circumstance,
                           std::ranges::mismatch(taken, expected).in1 - taken.begin() + 1));
}

// Plays the usual trial with a disturbance in the middle.
void Disturb(Exam& exam, std::string_view circumstance,
             const std::function<void(Rehearsal&)>& disturbance) {
  Rehearsal rehearsal(exam.Joined(), 1);
  Sketch& sketch = BeginUsual(exam, rehearsal, 0, kHalf);
  rehearsal.Play();
  sketch.quota = kActions;
  disturbance(rehearsal);
  rehearsal.Play();
  Compare(sketch.taken, exam.reference, circumstance);
}

void Connects(Exam& exam) {
  exam.rig = std::make_unique<Rig>(exam.candidate);
  exam.rig->AwaitHello();
}

void Introduces(Exam& exam) {
  const wire::Hello& hello = exam.rig->hello();
  Roster roster(exam.candidate.experiment, std::string(Rig::kRun), "");
  Member& own = roster.members()[exam.candidate.post];
  own.launched = true;
  try {
    if (hello.seat() != own.name) throw InputError("its Hello.seat is not $DOOQ_SEAT");
    roster.Choose(hello, exam.rig->routing_id(), "");
  } catch (const InputError& error) {
    throw Breach(fmt::format("a run would refuse it: {}", error.what()));
  }
}

void GreetsAgain(Exam& exam) {
  exam.rig->AwaitHello();
  exam.rig->Welcome();
}

void ReachesServer(Exam& exam) {
  wire::Request request;
  request.set_lanes(1);
  exam.Joined().Send(request);
  exam.rig->AwaitReply();
}

void Replies(Exam& exam) {
  Rehearsal rehearsal(exam.Joined(), 4);  // The first lane stays empty.
  for (int lane = 1; lane < 4; ++lane) {
    Sketch& sketch = rehearsal.Begin(lane, exam.variants[lane % exam.variants.size()], lane);
    sketch.quota = lane * kHalf;
    sketch.evaluates = lane > 1;
  }
  rehearsal.Play();
  exam.illegal_action = rehearsal.illegal_action;
  exam.bad_note = rehearsal.bad_note;
}

void ActsLegally(Exam& exam) {
  if (!exam.illegal_action.empty()) throw Breach(exam.illegal_action);
}

void BroadcastsRightly(Exam& exam) {
  if (!exam.bad_note.empty()) throw Breach(exam.bad_note);
}

void FollowsSeed(Exam& exam) {
  Rehearsal rehearsal(exam.Joined(), 1);
  const Sketch& sketch = BeginUsual(exam, rehearsal);
  rehearsal.Play();
  exam.reference = sketch.taken;
  Disturb(exam, "in the same trial with the same seed", [](Rehearsal& /*rehearsal*/) {});
}

void KeepsLanesApart(Exam& exam) {
  Rehearsal rehearsal(exam.Joined(), 3);
  Sketch& neighbour = rehearsal.Begin(0, exam.variants[0], 2);
  neighbour.quota = rehearsal.Begin(2, exam.variants[0], 3).quota = kHalf;
  rehearsal.Play();
  neighbour.quota += kActions;  // It goes on while the usual trial rests.
  Sketch& sketch = BeginUsual(exam, rehearsal, 2, kHalf);
  rehearsal.Play();
  sketch.quota = kActions;
  rehearsal.Play();
  Compare(sketch.taken, exam.reference, "in a lane that was used before, beside another trial");
}

void EvaluatesAside(Exam& exam) {
  Rehearsal rehearsal(exam.Joined(), 1);
  Sketch& sketch = BeginUsual(exam, rehearsal);
  sketch.evaluates = true;
  rehearsal.Play();
  Compare(sketch.taken, exam.reference, "with evaluations between its episodes");
}

void RepeatsReply(Exam& exam) {
  Disturb(exam, "after repeated requests", [&](Rehearsal& rehearsal) {
    for (int round = 0; round < 10 && rehearsal.Show(); ++round) {
      const std::string reply = rehearsal.Advance().SerializeAsString();
      exam.rig->Repeat();
      if (exam.rig->AwaitReply().SerializeAsString() != reply) {
        throw Breach("it answered a repeated Request with another Reply");
      }
    }
  });
}

// The agent has read the second Welcome by the time it comes to the new server.
void IgnoresSecondWelcome(Exam& exam) {
  Disturb(exam, "after a second Welcome", [&](Rehearsal& /*rehearsal*/) {
    exam.rig->Welcome();
    exam.rig->MoveServer();
  });
}

void FollowsServer(Exam& exam) {
  ReachesServer(exam);
  exam.rig->MoveServer();
  ReachesServer(exam);
}

std::string SaveOrExempt(Exam& exam, Rehearsal& rehearsal) {
  std::optional<std::string> state;
  if (!exam.rig->hello().cannot_save()) state = rehearsal.Save(0);
  if (!state) throw Exemption("it cannot save, so unfinished trials start again after a fault");
  return *state;
}

void Saves(Exam& exam) {
  Disturb(exam, "after a Save", [&](Rehearsal& rehearsal) { SaveOrExempt(exam, rehearsal); });
}

void Restores(Exam& exam) {
  Rehearsal before(exam.Joined(), 1);
  BeginUsual(exam, before, 0, kHalf);
  before.Play();
  const std::string state = SaveOrExempt(exam, before);
  exam.rig.reset();
  Rehearsal after(exam.Joined(), 1);
  Sketch& sketch = after.Restore(0, before.Release(0), state);
  sketch.quota = kActions;
  after.Play();
  Compare(sketch.taken, exam.reference, "restored in a new process");
}

// An entry from a seat that the agent does not have.
wire::Publication Entry(const Sketch& sketch, std::uint64_t ticket, int index) {
  const std::vector<Property>& known = sketch.brief.layout.properties;
  const std::string name = index < std::ssize(known) ? known[index].name : "key.held";
  return Encode(ticket, index, {.world = sketch.brief.world_index + 1, .trajectory = {{name}}});
}

// Plays the usual trial with a log, which `publish` may also send by pub-sub.
std::vector<Action> PlayWithLog(Exam& exam, const std::function<void(const Sketch&)>& publish) {
  Rehearsal rehearsal(exam.Joined(), 1);
  Sketch& sketch = BeginUsual(exam, rehearsal, 0, 5);
  if (!sketch.brief.agent.shares()) {
    throw Exemption("its seat shares no trajectories");
  }
  rehearsal.Play();
  for (int i = 0; i < kEntries; ++i) exam.rig->Log(Entry(sketch, sketch.ticket, i));
  publish(sketch);
  rehearsal.MakeDue(0, kEntries);
  sketch.quota = kActions;
  rehearsal.Play();
  return sketch.taken;
}

void Fetches(Exam& exam) {
  const int before = exam.Joined().fetches();
  PlayWithLog(exam, [](const Sketch& /*sketch*/) {});
  if (exam.rig->fetches() > before) return;
  if (!exam.rig->Subscribes()) throw Exemption("it does not listen to the bus");
  throw Breach("it acted without entries that were due, and sent no Fetch");
}

void SortsPublications(Exam& exam) {
  if (!exam.Joined().Subscribes()) throw Exemption("it only fetches");
  const std::vector<Action> fetched = PlayWithLog(exam, [](const Sketch& /*sketch*/) {});
  const std::vector<Action> published = PlayWithLog(exam, [&](const Sketch& sketch) {
    exam.rig->Publish(Entry(sketch, ~sketch.ticket, 0));
    for (const int index : {2, 0, 0, 1}) exam.rig->Publish(Entry(sketch, sketch.ticket, index));
  });
  Compare(published, fetched, "with entries that came twice and out of order");
}

void DropsGoneTrial(Exam& exam) {
  Rehearsal rehearsal(exam.Joined(), 1);
  BeginUsual(exam, rehearsal);
  rehearsal.MakeDue(0, 1);
  rehearsal.Show();
  if (!exam.rig->AwaitFetch()) throw Breach("it acted without an entry that was due");
  ReachesServer(exam);
}

void ExpectExit(Exam& exam, bool success, double more_seconds = 0) {
  const Exit exit = exam.rig->AwaitExit(more_seconds);
  exam.rig.reset();
  if (exit.signalled || (exit.code == 0) != success) throw Breach("it " + exit.Describe());
}

void EndsWell(Exam& exam) {
  exam.Joined().Dismiss(wire::End::OUTCOME_COMPLETE);
  ExpectExit(exam, true);
}

void EndsBadly(Exam& exam) {
  exam.Joined().Dismiss(wire::End::OUTCOME_FAILED);
  ExpectExit(exam, false);
}

void LeavesInSilence(Exam& exam) {
  constexpr double kGraceSeconds = 2;
  exam.rig = std::make_unique<Rig>(exam.candidate);
  exam.rig->Welcome(kGraceSeconds);
  exam.rig->FallSilent();
  ExpectExit(exam, false, kGraceSeconds);
}

void UsesKeys(Exam& exam) {
  std::string folder = std::filesystem::temp_directory_path() / "dooq-keys-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) throw std::system_error(errno, std::generic_category());
  const std::shared_ptr<void> removal(nullptr, [&](void*) { std::filesystem::remove_all(folder); });
  const Keys keys(folder);
  std::ignore = keys.Make();
  exam.rig = std::make_unique<Rig>(exam.candidate, keys);
  exam.rig->Welcome();
  ReachesServer(exam);
  exam.rig.reset();
}

}  // namespace

Rig& Exam::Joined() {
  if (!rig) {
    rig = std::make_unique<Rig>(candidate);
    rig->Welcome();
  }
  return *rig;
}

std::vector<AgentRule> AgentRules() {
  return {
      {"connect", "", "sends Hello to the coordinator",
       "Connect a DEALER to $DOOQ_COORDINATOR and send a ToCoordinator. In Python, call dooq.play.",
       Connects},
      {"hello", "connect", "says who it is",
       "Set protocol = 1, user, run = $DOOQ_RUN and seat = $DOOQ_SEAT, and a random routing id.",
       Introduces},
      {"retry", "hello", "repeats Hello while the coordinator is silent",
       "Send Hello again after each second without a message.", GreetsAgain},
      {"server", "hello", "answers the server that a Heartbeat names",
       "Connect a second DEALER with the same routing id, and give a Reply its Request's number.",
       ReachesServer},
      {"rows", "server", "answers rows with an action for each lane",
       "Rows have Welcome.row_words words. Send 4 bytes for each lane, idle ones too.", Replies},
      {"legal", "rows", "chooses only legal actions",
       "Choose among the bits of a row's word 2; in Python, among seen.legal.", ActsLegally},
      {"broadcast", "rows", "broadcasts only well-formed trajectories, and only in training",
       "Broadcast in a lane whose row is neither idle nor an evaluation.", BroadcastsRightly},
      {"seed", "rows", "plays alike whenever the seed is the same",
       "Draw only from Begin.seed (in Python, self.rng), and keep nothing between trials.",
       FollowsSeed},
      {"lanes", "seed", "plays alike in any lane, beside any other",
       "Give each lane its own state and random stream, and skip idle rows.", KeepsLanesApart},
      {"evaluation", "seed", "lets evaluation change nothing",
       "In evaluation learn nothing, remember nothing, and draw from a separate stream.",
       EvaluatesAside},
      {"repeat", "seed", "answers a repeated Request with its last Reply",
       "Keep the last Reply, and send it again if the number is the same.", RepeatsReply},
      {"move", "server", "follows the server to a new port",
       "When a Heartbeat names another server, connect a new socket.", FollowsServer},
      {"welcome", "move seed", "ignores a second Welcome", "Reset nothing on a later Welcome.",
       IgnoresSecondWelcome},
      {"save", "seed", "saves a lane without changing it",
       "Send the whole size and the bytes from Save.offset on, or set Hello.cannot_save.", Saves},
      {"restore", "save", "goes on from a saved state in a new process",
       "Save everything: tables, epsilon, random streams, and the last state and action.",
       Restores},
      {"fetch", "rows", "fetches the trajectories that are due and missing",
       "Before acting, send Fetch until the first Due.count entries are there.", Fetches},
      {"bus", "fetch seed", "takes publications in any order, twice, and of other trials",
       "Keep entries by ticket and index, and ignore unknown tickets.", SortsPublications},
      {"gone", "fetch", "drops a Request whose trial is gone",
       "When Gone answers a Fetch, send no Reply and wait for the next Request.", DropsGoneTrial},
      {"complete", "hello", "exits with status 0 when the run is complete",
       "Exit with status 0 on an End with OUTCOME_COMPLETE.", EndsWell},
      {"failure", "hello", "exits with another status when the run fails",
       "Print End.cause and exit with a status other than 0.", EndsBadly},
      {"silence", "hello", "exits when the coordinator falls silent",
       "Exit with a status other than 0 after Welcome.grace_seconds without a message.",
       LeavesInSilence},
      {"keys", "server", "connects with the keys in DOOQ_KEYS",
       "Make each socket a CURVE client, with agent.secret and the server key host.public.",
       UsesKeys},
  };
}

}  // namespace dooq
