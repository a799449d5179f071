#include "cli/heap.hpp"

#include <sys/mman.h>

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
  void* const block = std::aligned_alloc(huge_page, room);
  if (block != nullptr) ::madvise(block, room, MADV_HUGEPAGE);
  std::free(block);
#endif
}

}  // namespace edkit::cli
