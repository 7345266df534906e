#include <fmt/core.h>

#include "cli/command.h"
#include "net/keys.h"

namespace dooq {
namespace {

void ExecuteKeygen(const Arguments& arguments) {
  const Keys keys(arguments.Text("DIR"));
  const std::string folder = keys.folder().string();
  if (keys.Make()) {
    fmt::print("Made keys in {}. An agent's machine needs only host.public and agent.secret.\n",
               folder);
  } else if (!arguments.Has("--agent")) {
    fmt::print("{} has keys already, and they stay as they are.\n", folder);
  }
  for (const std::string& name : arguments.Texts("--agent")) {
    fmt::print("Admitted '{}'. Copy {} to its machine, as that agent's --keys.\n", name,
               keys.AddAgent(name).string());
  }
}

}  // namespace

Command KeygenCommand() {
  return {"keygen",
          "Make the keys that a run needs off loopback",
          {{"DIR", "", "The folder for the keys"},
           {"--agent", "NAME", "Admit an agent with a key of its own; may be repeated", true}},
          {"dooq keygen keys", "dooq keygen keys --agent laptop"},
          ExecuteKeygen};
}

}  // namespace dooq
