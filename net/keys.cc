#include "net/keys.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <zmq.h>

#include <algorithm>
#include <array>

#include "core/error.h"
#include "core/files.h"
#include "core/limits.h"
#include "core/text.h"

namespace dooq {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kKeyLength = 40;
using KeyText = std::array<char, kKeyLength + 1>;

// The first word of each line that is not blank or a comment. Z85 has '#', but no space.
Names ReadKeys(const fs::path& file) {
  Names keys;
  int number = 0;
  const std::string text = ReadFile(file, limits::kFileBytes);
  for (std::string_view line : SplitLines(text)) {
    ++number;
    line = Trim(line);
    const std::string key(line.substr(0, line.find_first_of(" \t")));
    if (key.empty() || (key[0] == '#' && key.size() != kKeyLength)) continue;
    std::array<std::uint8_t, 32> bytes{};
    if (key.size() != kKeyLength || zmq_z85_decode(bytes.data(), key.c_str()) == nullptr) {
      throw InputError(fmt::format("{}:{}: this is not a key of {} characters from dooq keygen",
                                   file.string(), number, kKeyLength));
    }
    keys.push_back(key);
  }
  return keys;
}

// Writes a new secret key that only its owner can read, and returns the public one.
std::string MakeKey(const fs::path& file) {
  KeyText public_key{};
  KeyText secret{};
  if (zmq_curve_keypair(public_key.data(), secret.data()) != 0) {
    throw std::runtime_error("this ZeroMQ library has no CURVE");
  }
  Descriptor(file, O_WRONLY | O_CREAT | O_EXCL, 0600).Write(std::string(secret.data()) + "\n");
  return public_key.data();
}

}  // namespace

bool Keys::Make() const {
  if (fs::exists(folder_ / "host.public")) return false;
  fs::create_directories(folder_);
  // Some files may be there from an attempt that was cut short.
  for (const char* name : {"host.secret", "agent.secret"}) {
    if (!fs::exists(folder_ / name)) MakeKey(folder_ / name);
  }
  if (!fs::exists(folder_ / "admitted")) {
    WriteWholeFile(folder_ / "admitted", PublicKeyOf(AgentSecret()) + " agent\n");
  }
  WriteWholeFile(folder_ / "host.public", PublicKeyOf(HostSecret()) + "\n");
  return true;
}

fs::path Keys::AddAgent(const std::string& name) const {
  fs::path own = folder_ / name;
  if (name.empty() || name.find_first_of("/\r\n") != std::string::npos || fs::exists(own)) {
    throw InputError(
        fmt::format("cannot add the agent '{}': its name must be that of a new folder "
                    "in {}",
                    name, folder_.string()));
  }
  const std::string admitted(Trim(ReadFile(folder_ / "admitted", limits::kFileBytes)));
  fs::create_directory(own);
  WriteWholeFile(own / "host.public", HostPublic() + "\n");
  WriteWholeFile(folder_ / "admitted",
                 fmt::format("{}\n{} {}\n", admitted, MakeKey(own / "agent.secret"), name));
  return own;
}

void Keys::Require(const Address& address) const {
  if (!empty() || address.loopback()) return;
  throw InputError(
      fmt::format("{} is not a loopback address, so it needs keys: make them with "
                  "`dooq keygen DIR`, and give each process --keys DIR",
                  address.Format()));
}

bool Keys::Admits(const std::string& public_key) const {
  return std::ranges::count(ReadKeys(folder_ / "admitted"), public_key) > 0 ||
         public_key == HostPublic();
}

std::string Keys::Read(const std::string& name) const {
  const fs::path file = folder_ / name;
  if (std::error_code unreadable; !fs::exists(file, unreadable) && !unreadable) {
    throw InputError(fmt::format(
        "{} is missing; copy it from the coordinator's keys, or make keys with `dooq keygen {}`",
        file.string(), folder_.string()));
  }
  const Names keys = ReadKeys(file);
  if (keys.size() != 1) throw InputError(file.string() + " must hold exactly one key");
  return keys[0];
}

std::string PublicKeyOf(const std::string& secret) {
  KeyText public_key{};
  zmq_curve_public(public_key.data(), secret.c_str());
  return public_key.data();
}

}  // namespace dooq
