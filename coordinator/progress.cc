#include "coordinator/progress.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>

#include "core/log.h"

namespace dooq {
namespace {

constexpr int kLongestBar = 40;
constexpr int kShortestBar = 5;
constexpr int kFiguresWidth = 60;  // Their usual room, which keeps the bar's length steady.
constexpr double kLongestSilence = 600;

// 0 if standard error is no terminal.
int CountColumns() {
  winsize size{};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0) return 0;
  return size.ws_col == 0 ? 80 : size.ws_col;
}

std::string FormatDuration(double seconds) {
  const auto whole = static_cast<std::int64_t>(std::min(seconds, 1e9)) + 1;
  if (whole < 60) return fmt::format("{}s", whole);
  if (whole < 3600) return fmt::format("{}m{:02}s", whole / 60, whole % 60);
  return fmt::format("{}h{:02}m", whole / 3600, whole / 60 % 60);
}

std::string Bar(double done, int length) {
  std::string bar;
  for (int i = 0; i < length; ++i) bar += i + 0.5 < done * length ? "█" : "░";
  return bar;
}

}  // namespace

Progress::~Progress() { log::Status(""); }

std::string Progress::Figures(double done, double seconds) const {
  std::string text = fmt::format("{}%, {}/{} trials", static_cast<int>(100 * done),
                                 books_.CountFinished(), books_.CountJobs());
  const double rate = (done - first_.value_or(0)) / seconds;
  if (!(rate > 0)) return text;
  const Experiment& experiment = books_.experiment();
  const double episodes = 1.0 * books_.CountJobs() * experiment.episodes * experiment.CountWorlds();
  return fmt::format("{}, {} episodes/s, {} left", text, FormatNumber(rate * episodes),
                     FormatDuration((1 - done) / rate));
}

void Progress::Show() {
  if (log::level() > log::Level::kInfo) return;
  const double done = books_.Progress();
  if (!first_) {
    first_ = done;
    start_ = Clock::now();
  }
  const double seconds = std::chrono::duration<double>(Clock::now() - start_).count();
  if (const int columns = CountColumns(); columns > 0) {
    const std::string figures = Figures(done, seconds);
    const int length = std::min(kLongestBar, columns - 2 - std::max(kFiguresWidth, Width(figures)));
    log::Status(length < kShortestBar ? figures.substr(0, columns - 1)
                                      : Bar(done, length) + " " + figures);
  } else if (seconds >= next_line_) {
    next_line_ = seconds + std::min(seconds, kLongestSilence);
    log::Info("{}", Figures(done, seconds));
  }
}

}  // namespace dooq
