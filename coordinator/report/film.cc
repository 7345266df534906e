#include "coordinator/report/film.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace dooq {
namespace {

int Intern(Names& names, const std::string& name) {
  const auto index = std::ranges::find(names, name) - names.begin();
  if (index == std::ssize(names)) names.push_back(name);
  return static_cast<int>(index);
}

}  // namespace

std::string DescribeTape(const Tape& tape) {
  return tape.evaluation ? fmt::format("Greedy, after {} episodes", FormatNumber(tape.episodes))
                         : fmt::format("Training episode {}", FormatNumber(tape.episodes + 1));
}

std::string_view DescribeOutcome(Outcome outcome) {
  constexpr std::array kWords = {"goes on", "goal reached", "failed", "ended"};
  return kWords.at(static_cast<std::size_t>(outcome));
}

std::size_t Film::Add(const WorldPlan& plan, const Frame& frame) {
  if (changes.empty()) set = frame.scene;
  std::vector<int> numbers;
  for (std::size_t seat = 0; seat < plan.seats.size(); ++seat) {
    numbers.push_back(frame.actions.empty() ? kNoAction : frame.actions[seat]);
    numbers.push_back(Intern(options, frame.options[seat]));
    for (const Field& field : plan.seats[seat].kappa.layout().fields) {
      numbers.push_back(field.Read(frame.states[seat]));
    }
  }
  for (const Piece& piece : frame.scene.pieces) {
    numbers.insert(numbers.end(), {Intern(kinds, piece.glyph + piece.kind), piece.cell.x,
                                   piece.cell.y, piece.seat});
  }
  std::vector<int> change = {static_cast<int>(numbers.size())};
  for (int i = 0; i < std::ssize(numbers); ++i) {
    if (i >= std::ssize(last) || last[i] != numbers[i])
      change.insert(change.end(), {i, numbers[i]});
  }
  last = std::move(numbers);
  returns.push_back(frame.so_far.total);
  return changes.emplace_back(std::move(change)).size() + 1;
}

}  // namespace dooq
