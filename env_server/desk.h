#pragma once

#include <vector>

#include "core/seat.h"

namespace dooq {

// What passes between the cycle and one post in a round: a row for each lane, and the answer.
struct Desk {
  Seat* seat = nullptr;
  int row_words = 0;
  std::vector<Word> rows;
  Answer answer;
  std::vector<TableSize> sizes;  // The latest of each lane.
  int busy = 0;                  // Lanes whose row is not idle.

  [[nodiscard]] std::span<Word> Row(int lane) {
    return std::span(rows).subspan(static_cast<std::size_t>(lane) * row_words, row_words);
  }
};

}  // namespace dooq
