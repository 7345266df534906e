#include "cli/embedded.h"

#include <future>

#include "agent/local_seat.h"
#include "cli/program.h"
#include "coordinator/progress.h"
#include "env_server/cycle.h"
#include "net/loop.h"

namespace dooq {
namespace {

// About a millisecond of work.
constexpr int kLaneRoundsPerReport = 8192;

void RunCycle(const Experiment& experiment, Books& books, const Pace& pace) {
  std::vector<std::unique_ptr<LocalSeat>> owned;
  std::vector<Seat*> seats;
  for (const Post& post : experiment.posts) {
    owned.push_back(std::make_unique<LocalSeat>(post, TheCatalog().learners, pace.lanes));
    seats.push_back(owned.back().get());
  }
  Cycle(experiment, seats, books, pace, kLaneRoundsPerReport / pace.lanes).Run();
}

}  // namespace

void RunEmbedded(const Experiment& experiment, Books& books, Pace pace, int threads) {
  pace.table_bytes /= threads;
  Loop loop;
  Progress progress(books);
  loop.OnInterrupt([&] { books.Stop(); });
  loop.Every(std::chrono::milliseconds(100), [&] { progress.Show(); });

  std::atomic<int> running = threads;
  const auto work = [&] {
    std::exception_ptr failure;
    try {
      RunCycle(experiment, books, pace);
    } catch (...) {
      failure = std::current_exception();
      books.Stop();
    }
    if (--running == 0) loop.Stop();
    if (failure) std::rethrow_exception(failure);
  };
  std::vector<std::future<void>> workers(threads);
  for (auto& worker : workers) worker = std::async(std::launch::async, work);
  loop.Run();
  for (auto& worker : workers) worker.get();
}

}  // namespace dooq
