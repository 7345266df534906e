#include "agent/table_allocator.h"

#include <sys/mman.h>

#include <cstdint>
#include <new>

namespace dooq {
namespace {

constexpr std::size_t kHugePage = 2 << 20;

std::size_t WholeHugePages(std::size_t bytes) { return (bytes + kHugePage - 1) & -kHugePage; }

}  // namespace

// Not from the heap: blocks this large and this aligned leave holes in it that grow with every
// trial.
void* AllocateTable(std::size_t bytes) {
  if (bytes < kHugePage) return operator new(bytes);
  const std::size_t size = WholeHugePages(bytes);
  void* mapped =
      mmap(nullptr, size + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) throw std::bad_alloc();
  const std::size_t lead = -reinterpret_cast<std::uintptr_t>(mapped) % kHugePage;
  char* memory = static_cast<char*>(mapped) + lead;
  if (lead > 0) munmap(mapped, lead);
  munmap(memory + size, kHugePage - lead);
  madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

void FreeTable(void* memory, std::size_t bytes) {
  if (bytes < kHugePage) return operator delete(memory);
  munmap(memory, WholeHugePages(bytes));
}

}  // namespace dooq
