#include "net/channel.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdint>

#include "core/error.h"
#include "net/socket.h"

namespace dooq {

Channel::~Channel() { close(socket_); }

void Channel::Send(std::string_view bytes) {
  // In one piece, so that the other side wakes only once.
  const auto size = static_cast<std::uint32_t>(bytes.size());
  frame_.assign(reinterpret_cast<const char*>(&size), sizeof size).append(bytes);
  for (std::string_view rest = frame_; !rest.empty();) {
    const ssize_t sent = TEMP_FAILURE_RETRY(send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL));
    if (sent < 0) return;
    rest.remove_prefix(sent);
  }
}

bool Channel::Await(int milliseconds) const {
  pollfd watched{.fd = socket_, .events = POLLIN};
  return TEMP_FAILURE_RETRY(poll(&watched, 1, milliseconds)) != 0;
}

std::optional<std::string_view> Channel::Receive() {
  std::uint32_t size = 0;
  if (!Read(&size, sizeof size)) return std::nullopt;
  if (size > kMessageBytes) throw ProtocolError("a frame on a local socket is over the limit");
  frame_.resize(size);
  if (!Read(frame_.data(), size)) return std::nullopt;
  return frame_;
}

bool Channel::Read(void* data, std::size_t size) const {
  for (std::size_t done = 0; done < size;) {
    const ssize_t got =
        TEMP_FAILURE_RETRY(read(socket_, static_cast<char*>(data) + done, size - done));
    if (got <= 0) return false;
    done += got;
  }
  return true;
}

}  // namespace dooq
