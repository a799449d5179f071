#pragma once

#include <cstddef>
#include <functional>

namespace edkit {

/// Calls `work(0)` to `work(count - 1)`, started in order on at most `threads` threads, the
/// caller's included. After an exception no more start, and that of the lowest index is rethrown.
void parallel_for(std::size_t count, unsigned threads,
                  const std::function<void(std::size_t)>& work);

/// The same, and `work` also gets the number of its thread, below `threads`, for state of its own.
void parallel_for(std::size_t count, unsigned threads,
                  const std::function<void(std::size_t index, unsigned thread)>& work);

/// The same, and after each `work` it calls `finish`, in order and one call at a time. No work
/// starts until that of `lead` places before it is finished, so that many results are enough.
void parallel_in_order(std::size_t count, unsigned threads, std::size_t lead,
                       const std::function<void(std::size_t index, unsigned thread)>& work,
                       const std::function<void(std::size_t index)>& finish);

}  // namespace edkit
