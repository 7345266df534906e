#pragma once

#include <cstdint>

namespace dooq {

// How a cycle uses its machine. None of it changes a result.
struct Pace {
  int lanes = 1;
  std::uint64_t table_bytes = std::uint64_t{2} << 30;  // For the tables of all lanes together.
  double checkpoint_seconds = 30;
};

}  // namespace dooq
