#include "cli/network_arguments.h"
#include "cli/program.h"
#include "env_server/server.h"

namespace dooq {
namespace {

void ExecuteEnvServer(const Arguments& arguments) {
  const auto address = [&](const std::string& name) -> std::optional<Address> {
    if (!arguments.Has(name)) return std::nullopt;
    return Address::Parse(arguments.Text(name), name);
  };
  ServeWorlds(ReadContact(arguments), {address("--listen"), address("--advertise")}, TheCatalog());
}

}  // namespace

Command EnvServerCommand() {
  const Parameters own = {
      {"--listen", "HOST:PORT", "Where to listen; off loopback, two ports after the coordinator"},
      {"--advertise", "HOST:PORT", "Where agents reach this server, if a router is in between"}};
  return {"env-server",
          "Serve the worlds of a coordinator's run",
          ContactParameters() + own,
          {"dooq env-server", "dooq env-server --coordinator lab1:7447 --keys keys"},
          ExecuteEnvServer};
}

}  // namespace dooq
