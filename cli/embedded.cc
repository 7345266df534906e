#include "cli/embedded.h"

#include <future>

#include "agent/local_seat.h"
#include "cli/program.h"
#include "coordinator/progress.h"
#include "core/error.h"
#include "core/exit_status.h"
#include "core/log.h"
#include "env_server/cycle.h"
#include "net/loop.h"

namespace dooq {
namespace {

void RunCycle(const Experiment& experiment, Books& books, const Pace& pace) {
  std::vector<std::unique_ptr<LocalSeat>> owned;
  std::vector<Seat*> seats;
  for (const Post& post : experiment.posts) {
    owned.push_back(std::make_unique<LocalSeat>(post, TheCatalog().learners, pace.lanes));
    seats.push_back(owned.back().get());
  }
  Cycle(experiment, seats, books, pace).Run();
}

// Each thread gets an equal share of the memory. One of several that meets a trial too large for
// its share saves that trial and retires.
void RunThreads(const Experiment& experiment, Books& books, Pace pace, int threads, Loop& loop) {
  pace.table_bytes /= threads;
  std::atomic<int> running = threads;
  const auto work = [&] {
    std::exception_ptr failure;
    try {
      RunCycle(experiment, books, pace);
    } catch (const Interrupted&) {
      if (threads == 1) failure = std::current_exception();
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

}  // namespace

void RunEmbedded(const Experiment& experiment, Books& books, const Pace& pace, int threads) {
  Loop loop;
  Progress progress(books);
  loop.Every(std::chrono::milliseconds(100), [&] { progress.Show(); });
  loop.OnInterrupt([&] {
    // A thread that is stuck in a user's environment can be neither stopped nor awaited.
    if (books.stopping()) std::_Exit(kInterruptedStatus);
    log::Info("saving the trials; interrupt again to stop at once");
    books.Stop();
  });
  for (; threads > 0 && !books.complete() && !books.stopping(); threads /= 2) {
    RunThreads(experiment, books, pace, threads, loop);
  }
}

}  // namespace dooq
