#pragma once

#include <filesystem>
#include <string>

#include "net/address.h"

namespace dooq {

// A folder of CURVE keys, each as 40 characters of Z85. Reading one throws InputError.
//
//   host.secret    of the coordinator and the server
//   host.public    by which agents know them
//   agent.secret   of an agent
//   admitted       the public keys of the agents that may join, one a line
class Keys {
 public:
  // An empty path stands for no keys.
  Keys() = default;
  explicit Keys(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // Makes the four files. A folder that has them stays as it is. False if so.
  [[nodiscard]] bool Make() const;
  // Admits a new agent key, and returns a folder with the two files that its machine needs.
  [[nodiscard]] std::filesystem::path AddAgent(const std::string& name) const;

  // Throws unless there are keys or the address is on loopback.
  void Require(const Address& address) const;

  [[nodiscard]] bool empty() const { return folder_.empty(); }
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] std::string HostSecret() const { return Read("host.secret"); }
  [[nodiscard]] std::string HostPublic() const { return Read("host.public"); }
  [[nodiscard]] std::string AgentSecret() const { return Read("agent.secret"); }
  // Reads the list anew, so that an edit counts from the next connection.
  [[nodiscard]] bool Admits(const std::string& public_key) const;

 private:
  [[nodiscard]] std::string Read(const std::string& name) const;

  std::filesystem::path folder_;
};

std::string PublicKeyOf(const std::string& secret);

}  // namespace dooq
