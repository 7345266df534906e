#pragma once

#include <string>
#include <string_view>

namespace dooq {

// The coordinator listens here, its bus on the next port, and the server on the one after.
inline constexpr int kDefaultPort = 7447;

struct Address {
  std::string host = "127.0.0.1";
  int port = kDefaultPort;  // 0 binds to any free port.

  // Reads HOST, HOST:PORT or [IPV6]:PORT. Throws an InputError that starts with `origin`.
  static Address Parse(std::string_view text, const std::string& origin);

  [[nodiscard]] bool loopback() const;
  [[nodiscard]] bool ipv6() const { return host.find(':') != std::string::npos; }
  // The address `offset` ports further on, or any free port if this one is.
  [[nodiscard]] Address Next(int offset) const { return {host, port == 0 ? 0 : port + offset}; }
  // "HOST:PORT".
  [[nodiscard]] std::string Format() const;
  bool operator==(const Address&) const = default;
};

}  // namespace dooq
