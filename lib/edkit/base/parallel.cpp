#include "edkit/base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <set>
#include <thread>
#include <vector>

namespace edkit {

void parallel_for(std::size_t count, unsigned threads,
                  const std::function<void(std::size_t)>& work) {
  parallel_for(count, threads, [&](std::size_t index, unsigned /*thread*/) { work(index); });
}

void parallel_for(std::size_t count, unsigned threads,
                  const std::function<void(std::size_t, unsigned)>& work) {
  std::atomic<std::size_t> next = 0;
  std::mutex failure_mutex;
  std::size_t failed_index = count;
  std::exception_ptr failure;

  const auto take_work = [&](unsigned thread) {
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        work(index, thread);
      } catch (...) {
        next = count;
        const std::scoped_lock lock{failure_mutex};
        if (index < failed_index) {
          failed_index = index;
          failure = std::current_exception();
        }
      }
    }
  };

  std::vector<std::thread> helpers;
  helpers.reserve(std::min<std::size_t>(threads, count));
  for (unsigned thread = 1; thread < std::min<std::size_t>(threads, count); ++thread) {
    try {
      helpers.emplace_back(take_work, thread);
    } catch (const std::exception&) {
      break;  // no room for another thread: the running threads do its share
    }
  }
  take_work(0);
  for (std::thread& helper : helpers) helper.join();
  if (failure) std::rethrow_exception(failure);
}

void parallel_in_order(std::size_t count, unsigned threads, std::size_t lead,
                       const std::function<void(std::size_t, unsigned)>& work,
                       const std::function<void(std::size_t)>& finish) {
  std::mutex mutex;
  std::condition_variable changed;
  std::size_t finished = 0;
  std::set<std::size_t> waiting;
  bool has_failed = false;

  const auto take_turn = [&](std::size_t index, unsigned thread) {
    std::unique_lock lock{mutex};
    changed.wait(lock, [&] { return index < finished + lead || has_failed; });
    if (has_failed) return;
    lock.unlock();
    work(index, thread);
    lock.lock();
    waiting.insert(index);
    // Only one thread can find the next index, so it need not hold the lock to finish it.
    while (waiting.erase(finished) > 0) {
      const std::size_t next = finished;
      lock.unlock();
      finish(next);
      lock.lock();
      ++finished;
      changed.notify_all();
    }
  };
  parallel_for(count, threads, [&](std::size_t index, unsigned thread) {
    try {
      take_turn(index, thread);
    } catch (...) {
      const std::scoped_lock lock{mutex};
      has_failed = true;
      changed.notify_all();
      throw;
    }
  });
}

}  // namespace edkit
