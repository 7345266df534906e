#pragma once

#include <cstdint>

// What this process may use of its machine.
namespace dooq {

int CountProcessors();

// The machine's memory, or the limit of a container, service or job if that is lower.
std::int64_t CountMegabytes();

}  // namespace dooq
