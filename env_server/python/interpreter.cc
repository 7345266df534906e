#include "env_server/python/interpreter.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/socket.h>

#include <array>
#include <mutex>
#include <system_error>

#include "core/error.h"
#include "core/version.h"
#include "net/socket.h"

namespace dooq {
namespace {

constexpr int kSecondsToStart = 120;

}  // namespace

std::shared_ptr<Interpreter> Interpreter::Of(const std::string& program) {
  // The kernel ends a child with the thread that started it.
  thread_local std::map<std::string, std::shared_ptr<Interpreter>> running;
  std::shared_ptr<Interpreter>& interpreter = running[program];
  if (!interpreter) interpreter = std::make_shared<Interpreter>(program);
  return interpreter;
}

Interpreter::Interpreter(std::string program) : program_(std::move(program)) {
  {
    // No other thread's child may inherit this one's end of the socket.
    static std::mutex starting;
    const std::scoped_lock lock(starting);
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
      throw std::system_error(errno, std::generic_category());
    }
    channel_.emplace(ends[0]);
    const Channel theirs(ends[1]);
    fcntl(ends[1], F_SETFD, 0);
    // The order of a set of strings must not decide a result.
    child_.emplace(Launch{.command = {program_, "-u", "-m", "dooq.host", std::to_string(ends[1])},
                          .variables = {{"PYTHONHASHSEED", "0"}}});
  }
  wire::Offer offer;
  try {
    Parse(Receive(kSecondsToStart), offer);
  } catch (const ProtocolError& error) {
    throw InputError(fmt::format(
        "{}; install the Python package dooq[environments] for it, or name another Python with the "
        "world's key `python`",
        error.what()));
  }
  if (offer.protocol() != kProtocolVersion) {
    throw InputError(fmt::format(
        "the package dooq of {} speaks protocol version {}, and dooq {} speaks version {}",
        program_, offer.protocol(), kVersion, kProtocolVersion));
  }
}

void Interpreter::Call(wire::EnvCall& call, wire::EnvAnswer& answer, int patience_seconds) {
  call.mutable_closed()->Assign(closed_.begin(), closed_.end());
  closed_.clear();
  channel_->Send(call.SerializeAsString());
  if (!Parse(Receive(patience_seconds), answer)) throw ProtocolError("its answer is malformed");
  if (!answer.error().empty()) throw ProtocolError(answer.error());
}

std::string_view Interpreter::Receive(int patience_seconds) {
  if (!channel_->Await(1000 * patience_seconds)) {
    child_.reset();  // A late answer would be taken for that of the next call.
    throw ProtocolError(fmt::format(
        "{} has not answered for {} s; if it needs that long, raise the world's `patience`",
        program_, patience_seconds));
  }
  const std::optional<std::string_view> bytes = channel_->Receive();
  if (!bytes) throw ProtocolError(fmt::format("`{} -m dooq.host` has ended", program_));
  return *bytes;
}

}  // namespace dooq
