#include "agent/table_allocator.h"

#include <sys/mman.h>

#include <new>

namespace dooq {
namespace {

constexpr std::size_t kHugePage = 2 << 20;

}  // namespace

void* AllocateTable(std::size_t bytes) {
  if (bytes < kHugePage) return operator new(bytes);
  void* memory = operator new (bytes, std::align_val_t{kHugePage});
  madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

void FreeTable(void* memory, std::size_t bytes) {
  if (bytes < kHugePage) return operator delete(memory);
  operator delete (memory, std::align_val_t{kHugePage});
}

}  // namespace dooq
