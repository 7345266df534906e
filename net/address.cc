#include "net/address.h"

#include <arpa/inet.h>
#include <fmt/core.h>

#include <charconv>

#include "core/error.h"
#include "core/text.h"

namespace dooq {

Address Address::Parse(std::string_view text, const std::string& origin) {
  const auto refuse = [&, whole = text] {
    throw InputError(fmt::format("{} {}: write HOST:PORT or [IPV6]:PORT, such as 127.0.0.1:{}",
                                 origin, whole, kDefaultPort));
  };
  text = Trim(text);
  if (text.starts_with("tcp://")) text.remove_prefix(6);
  Address address;
  if (const std::size_t colon = text.rfind(':'); colon != text.npos && !text.ends_with(']')) {
    const auto [end, error] = std::from_chars(text.begin() + colon + 1, text.end(), address.port);
    if (error != std::errc() || end != text.end() || address.port < 0 || address.port > 65535) {
      refuse();
    }
    text = text.substr(0, colon);
  }
  if (text.starts_with('[') && text.ends_with(']')) {
    text = text.substr(1, text.size() - 2);
  } else if (text.find(':') != text.npos) {
    refuse();
  }
  address.host = Lower(text);
  if (address.host == "localhost") address.host = "127.0.0.1";
  if (address.host == "*") address.host = "0.0.0.0";
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz0123456789.-_:";
  if (address.host.empty() || address.host.find_first_not_of(kLetters) != text.npos) refuse();
  return address;
}

bool Address::loopback() const {
  in_addr number{};
  return host == "::1" || (inet_pton(AF_INET, host.c_str(), &number) == 1 &&
                           ntohl(number.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET);
}

std::string Address::Format() const {
  return ipv6() ? fmt::format("[{}]:{}", host, port) : fmt::format("{}:{}", host, port);
}

}  // namespace dooq
