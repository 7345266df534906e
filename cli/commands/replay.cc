#include <fmt/core.h>
#include <unistd.h>

#include <thread>

#include "cli/playback.h"
#include "cli/saved_run.h"
#include "coordinator/journal.h"
#include "core/error.h"

namespace dooq {
namespace {

std::string FormatFrame(const WorldPlan& plan, const Frame& frame) {
  std::string text = fmt::format("step {}, return {}\n{}", frame.so_far.steps,
                                 FormatNumber(frame.so_far.total), FormatScene(frame.scene));
  for (std::size_t seat = 0; seat < plan.seats.size(); ++seat) {
    text += fmt::format("seat {} sees {}\n", seat,
                        plan.seats[seat].kappa.layout().Describe(frame.states[seat]));
    if (frame.actions.empty()) continue;
    const std::string& option = frame.options[seat];
    text += fmt::format("seat {} takes {}{}\n", seat,
                        plan.blueprint->model.seats[seat].actions.at(frame.actions[seat]),
                        option.empty() ? "" : " in the option " + option);
  }
  return text;
}

Tape ReadTape(const SavedRun& run, Job job, int world, bool first) {
  const Journal journal(run.folder(), false);
  if (job.trial != 0 || !journal.Has(job)) {
    throw InputError("only trial 0 has recorded episodes, once it is finished");
  }
  const std::vector<Tape> tapes = journal.Read(job).worlds.at(world).tapes;
  return tapes.at(first ? 0 : tapes.size() - 1);
}

void ExecuteReplay(const Arguments& arguments) {
  const SavedRun run(arguments);
  const std::chrono::duration<double> pause(1 / arguments.Number("--speed", 8, 0.1, 1e6));
  const auto [job, world] = run.PickOne();
  Playback playback(run.experiment(), job, world);
  Tape tape{run.experiment().episodes, true, Random()};
  if (const bool first = arguments.Has("--first"); first || playback.external()) {
    tape = ReadTape(run, job, world, first);
  } else {
    const Snapshot policies = run.ReadPolicies(job);
    playback.Cast(&policies);
  }
  const std::string title = fmt::format("{} in {}. {}", run.experiment().variants[job.variant].name,
                                        playback.plan().name, DescribeTape(tape));
  const bool animated = isatty(STDOUT_FILENO) != 0;
  // On a terminal each frame starts at the top, and erases what is left of the one before.
  fmt::print("{}", animated ? "\033[2J" : title + "\n\n");
  const Episode episode = playback.Replay(tape, [&](const Frame& frame) {
    const std::string text = FormatFrame(playback.plan(), frame) + "\n";
    if (!animated) return std::fputs(text.c_str(), stdout) >= 0;
    fmt::print("\033[H{}\033[J", Join(Split(title + "\n\n" + text, "\n"), "\033[K\n"));
    std::fflush(stdout);
    std::this_thread::sleep_for(pause);
    return true;
  });
  fmt::print("After {} steps: {}, return {}\n", episode.steps, DescribeOutcome(episode.outcome),
             FormatNumber(episode.total));
}

}  // namespace

Command ReplayCommand() {
  const Parameters own = {{"--first", "", "Play the first training episode instead"},
                          {"--speed", "N", "Steps a second on a terminal; by default 8"}};
  return {"replay",
          "Play a saved policy in the terminal",
          SavedRunParameters() + own,
          {"dooq replay runs/maze-transfer --variant share --world large",
           "dooq replay runs/goldmine --first --speed 30"},
          ExecuteReplay};
}

}  // namespace dooq
