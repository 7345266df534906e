#include "net/loop.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <csignal>
#include <list>

namespace dooq {

namespace asio = boost::asio;
using boost::system::error_code;
using Handler = std::function<void()>;

struct Loop::Inside {
  asio::io_context context;
  asio::executor_work_guard<asio::io_context::executor_type> work{context.get_executor()};
  std::list<asio::signal_set> signals;
  std::list<asio::steady_timer> timers;
  asio::posix::stream_descriptor socket{context};
  std::function<bool()> receive = [] { return false; };
  bool watching = false;
  bool stopped = false;

  void Repeat(asio::steady_timer& timer, std::chrono::milliseconds period, Handler handler) {
    timer.expires_after(period);
    timer.async_wait([this, &timer, period, handler = std::move(handler)](error_code error) {
      if (error) return;
      Repeat(timer, period, handler);
      handler();
    });
  }

  void Repeat(asio::signal_set& set, Handler handler) {
    set.async_wait([this, &set, handler = std::move(handler)](error_code error, int /*signal*/) {
      if (error) return;
      Repeat(set, handler);
      handler();
    });
  }

  void AwaitSocket() {
    if (!socket.is_open() || std::exchange(watching, true)) return;
    socket.async_wait(asio::posix::descriptor_base::wait_read,
                      [this](error_code /*error*/) { watching = false; });
  }
};

Loop::Loop() : inside_(std::make_unique<Inside>()) {}

Loop::~Loop() {
  if (inside_->socket.is_open()) inside_->socket.release();  // It belongs to ZeroMQ.
}

void Loop::Run() {
  // ZeroMQ's descriptor signals only edges, and a send in any handler can swallow one. So the loop
  // sleeps only right after it has found the socket empty.
  for (inside_->stopped = false; !inside_->stopped;) {
    if (inside_->receive()) {
      inside_->context.poll();
    } else {
      inside_->AwaitSocket();
      inside_->context.run_one();
    }
  }
}

void Loop::Stop() {
  asio::post(inside_->context, [this] { inside_->stopped = true; });
}

void Loop::Every(std::chrono::milliseconds period, Handler handler) {
  inside_->Repeat(inside_->timers.emplace_back(inside_->context), period, std::move(handler));
}

void Loop::OnInterrupt(Handler handler) {
  using Clock = std::chrono::steady_clock;
  inside_->Repeat(inside_->signals.emplace_back(inside_->context, SIGINT, SIGTERM),
                  [handler = std::move(handler), last = std::make_shared<Clock::time_point>()] {
                    if (Clock::now() - *last < std::chrono::milliseconds(200)) return;
                    *last = Clock::now();
                    handler();
                  });
}

void Loop::OnChild(Handler handler) {
  inside_->Repeat(inside_->signals.emplace_back(inside_->context, SIGCHLD), std::move(handler));
}

void Loop::Watch(int descriptor, std::function<bool()> receive) {
  inside_->socket.assign(descriptor);
  inside_->receive = std::move(receive);
}

}  // namespace dooq
