#pragma once

#include <cstddef>
#include <functional>

namespace edkit {

/// Calls `work(0)` to `work(count - 1)`, started in order on at most `threads` threads, the
/// caller's included. After an exception no more start, and that of the lowest index is rethrown.
void parallel_for(std::size_t count, unsigned threads,
                  const std::function<void(std::size_t)>& work);

}  // namespace edkit
