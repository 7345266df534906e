#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace dooq {

// Frames between a parent and a child, over a local socket that it owns: a 32-bit length, then the
// bytes. Nobody else can reach such a socket, and it closes when either process ends.
class Channel {
 public:
  explicit Channel(int socket) : socket_(socket) {}
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel();

  // If the other side has gone, the next Receive shows it.
  void Send(std::string_view bytes);

  // Whether Receive would find something, or the end, within this time.
  [[nodiscard]] bool Await(int milliseconds) const;

  // Nothing if the other side has gone. The bytes last until the next call.
  std::optional<std::string_view> Receive();

 private:
  bool Read(void* data, std::size_t size) const;

  int socket_;
  std::string frame_;
};

}  // namespace dooq
