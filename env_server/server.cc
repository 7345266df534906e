#include "env_server/server.h"

#include "core/error.h"
#include "core/log.h"
#include "env_server/cycle.h"
#include "env_server/remote_seat.h"

namespace dooq {
namespace {

void RunCycle(const Experiment& experiment, const wire::Plan& plan, Switchboard& switchboard,
              Ledger& ledger) {
  const Pace pace{static_cast<int>(plan.lanes()), plan.table_bytes(), plan.checkpoint_seconds()};
  std::vector<std::unique_ptr<RemoteSeat>> owned;
  std::vector<Seat*> seats;
  for (int post = 0; post < plan.agents_size(); ++post) {
    owned.push_back(std::make_unique<RemoteSeat>(switchboard, post, experiment.posts[post].name,
                                                 pace, !plan.agents(post).cannot_save()));
    seats.push_back(owned.back().get());
  }
  Cycle(experiment, seats, ledger, pace).Run();
}

[[noreturn]] void Serve(Network& network, Uplink& uplink, const ServerAddresses& addresses,
                        const Catalog& catalog) {
  wire::FromHost welcome;
  if (!Parse(uplink.welcome().host(), welcome)) throw ProtocolError("the welcome is malformed");
  const wire::Setup& setup = welcome.setup();
  const Experiment experiment = ReadExperiment(
      Bundle{setup.experiment(), {setup.attachments().begin(), setup.attachments().end()}},
      catalog);
  Hub hub(network, addresses.listen.value_or(
                       Address{setup.listen_host(), static_cast<int>(setup.listen_port())}));
  RemoteLedger ledger(uplink, addresses.advertise.value_or(Address{"", hub.address().port}));
  log::Debug("listening on {}", hub.address().Format());

  const auto run_epoch = [&](const wire::Plan& plan) {
    try {
      Switchboard switchboard(hub, ledger, experiment, plan,
                              uplink.welcome().welcome().grace_seconds());
      RunCycle(experiment, plan, switchboard, ledger);
      ledger.End(wire::End::OUTCOME_COMPLETE, "");
    } catch (const Interrupted& error) {
      ledger.End(wire::End::OUTCOME_INTERRUPTED, error.what());
    } catch (const std::exception& error) {
      ledger.End(wire::End::OUTCOME_FAILED, error.what());
    }
  };
  while (true) {
    try {
      run_epoch(ledger.AwaitPlan());
    } catch (const Rollback&) {
      log::Debug("going back to the last checkpoints");
    }
  }
}

}  // namespace

void ServeWorlds(const Contact& contact, const ServerAddresses& addresses, const Catalog& catalog) {
  log::SetName("env-server");
  if (addresses.listen) contact.keys.Require(*addresses.listen);
  Network network(contact.keys, true);
  wire::Hello hello;
  hello.set_program(wire::Hello::PROGRAM_DOOQ_SERVER);
  Attend(network, contact, hello,
         [&](Uplink& uplink) { Serve(network, uplink, addresses, catalog); });
}

}  // namespace dooq
