#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace dooq {

// An Asio event loop for one thread. Handlers run inside Run, and what they throw leaves Run.
class Loop {
 public:
  Loop();
  ~Loop();

  // Runs handlers until Stop. It can be called again afterwards.
  void Run();
  // Any thread may call it, also before Run.
  void Stop();

  void Every(std::chrono::milliseconds period, std::function<void()> handler);
  // SIGINT and SIGTERM. Two at once, as `timeout` sends to a child and to its group, count as one.
  void OnInterrupt(std::function<void()> handler);
  // SIGCHLD.
  void OnChild(std::function<void()> handler);

  // Serves one ZeroMQ socket. `receive` handles one message, or returns false if there is none.
  void Watch(int descriptor, std::function<bool()> receive);

 private:
  struct Inside;
  std::unique_ptr<Inside> inside_;
};

}  // namespace dooq
