// The input is an agent's replies to a server, which takes them through its whole cycle.

#include "core/error.h"
#include "env_server/cycle.h"
#include "env_server/remote_seat.h"
#include "net/stored.h"
#include "tests/fuzz/support.h"

namespace dooq {
namespace {

// One trial, whose result must read back.
class OneTrial final : public Ledger {
 public:
  std::optional<Assignment> Take() override {
    if (std::exchange(taken_, true)) return std::nullopt;
    return Assignment{{0, 0}, 1, {}};
  }
  void Return(Job /*job*/) override {}
  void Publish(std::uint64_t /*ticket*/, int /*index*/, const Broadcast& entry) override {
    ParseTrajectory(FormatTrajectory(entry.trajectory));
  }
  void Keep(const Snapshot& snapshot) override { DecodeSnapshot(EncodeSnapshot(snapshot)); }
  void Finish(const TrialResult& result) override { DecodeResult(EncodeResult(result)); }
  bool Report(std::int64_t /*episodes*/) override { return true; }

 private:
  bool taken_ = false;
};

// What lasts from one input to the next.
struct Site {
  Site() {
    agent.Send("");
    Letter letter;
    hub.Receive(letter, std::chrono::minutes(1));
    plan.add_agents()->set_routing_id(letter.sender.to_string());
    plan.set_patience_seconds(1e9);
  }

  Experiment experiment = ReadSample("one-seat.toml");
  Worker worker;
  Hub hub{worker.network, {.port = 0}};
  Line agent{worker.network, hub.address()};
  RemoteLedger uplink{*worker.uplink, hub.address()};
  wire::Plan plan;
};

// Numbers the replies that are well formed, and ends with one that fails the run.
void SendAhead(Line& agent, std::string_view input, std::uint64_t number) {
  wire::Reply reply;
  for (const std::string& message : SplitMessages(input)) {
    if (!Parse(message, reply)) {
      agent.Send(message);
      continue;
    }
    reply.set_number(++number);
    if (reply.actions().empty()) reply.set_actions(std::string(sizeof(Action), '\0'));
    agent.Send(reply.SerializeAsString());
  }
  reply.Clear();  // A failed parse may have left parts that would make this one malformed too.
  reply.set_number(++number);
  reply.set_error("the input is used up");
  agent.Send(reply.SerializeAsString());
}

}  // namespace

void Fuzz(std::string_view input) {
  static Site site;
  site.plan.set_epoch(site.plan.epoch() + 1000);
  while (site.agent.Receive({})) {
  }
  SendAhead(site.agent, input, site.plan.epoch());
  const Pace pace{.lanes = 1, .checkpoint_seconds = 0};
  Switchboard switchboard(site.hub, site.uplink, site.experiment, site.plan, 1e9);
  RemoteSeat seat(switchboard, 0, "river", pace, true);
  OneTrial ledger;
  try {
    Cycle(site.experiment, std::vector<Seat*>{&seat}, ledger, pace).Run();
  } catch (const ProtocolError&) {  // The run fails, and says why.
  } catch (const Interrupted&) {    // The agent's tables are too large.
  }
}

}  // namespace dooq
