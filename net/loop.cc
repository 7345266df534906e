#include "net/loop.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <csignal>
#include <list>

namespace dooq {

namespace asio = boost::asio;
using boost::system::error_code;

struct Loop::Inside {
  asio::io_context context;
  asio::signal_set signals{context};
  std::list<asio::steady_timer> timers;

  void Repeat(asio::steady_timer& timer, std::chrono::milliseconds period,
              std::function<void()> handler) {
    timer.expires_after(period);
    timer.async_wait([this, &timer, period, handler = std::move(handler)](error_code error) {
      if (error) return;
      Repeat(timer, period, handler);
      handler();
    });
  }
};

Loop::Loop() : inside_(std::make_unique<Inside>()) {}
Loop::~Loop() = default;

void Loop::Run() {
  inside_->context.restart();
  inside_->context.run();
}

void Loop::Stop() {
  asio::post(inside_->context, [this] { inside_->context.stop(); });
}

void Loop::Every(std::chrono::milliseconds period, std::function<void()> handler) {
  inside_->Repeat(inside_->timers.emplace_back(inside_->context), period, std::move(handler));
}

void Loop::OnInterrupt(std::function<void()> handler) {
  inside_->signals.add(SIGINT);
  inside_->signals.add(SIGTERM);
  inside_->signals.async_wait([handler = std::move(handler)](error_code error, int /*signal*/) {
    if (!error) handler();
  });
}

}  // namespace dooq
