#include "cli/heap.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace edkit::cli {

void prefer_huge_pages() {
#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
  constexpr int huge_page = 2 << 20;
  constexpr int room = 4 * huge_page;
  // Keep large blocks in the heap, and keep the heap when they are freed.
  ::mallopt(M_MMAP_THRESHOLD, 2 * room);
  ::mallopt(M_TRIM_THRESHOLD, 2 * room);
  // The advice outlives the block, and holds for whatever is put there next.
  auto* const block = static_cast<char*>(std::malloc(huge_page + room));
  if (block == nullptr) return;
  const std::size_t lead = huge_page - (reinterpret_cast<std::uintptr_t>(block) % huge_page);
  ::madvise(block + lead, room, MADV_HUGEPAGE);
  // What lies before the first huge page stays taken, or it would be used first.
  [[maybe_unused]] static void* const volatile unused = std::realloc(block, lead);
#endif
}

}  // namespace edkit::cli
