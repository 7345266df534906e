#pragma once

#include <cstddef>

namespace dooq {

void* AllocateTable(std::size_t bytes);
void FreeTable(void* memory, std::size_t bytes);

// Asks for huge pages for large tables. A learner jumps about in its table, and with small pages
// most of those jumps would also miss the processor's address cache.
template <typename T>
struct TableAllocator {
  using value_type = T;

  TableAllocator() = default;
  template <typename Other>
  TableAllocator(const TableAllocator<Other>& /*other*/) {}  // NOLINT(google-explicit-constructor)

  T* allocate(std::size_t count) { return static_cast<T*>(AllocateTable(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) { FreeTable(memory, count * sizeof(T)); }
  bool operator==(const TableAllocator&) const = default;
};

}  // namespace dooq
