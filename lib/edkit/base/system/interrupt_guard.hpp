#pragma once

#include <csignal>
#include <thread>

#include "edkit/base/system_disk.hpp"

namespace edkit::cli {

/// While it lives, an interrupt removes the disk's unfinished outputs before it ends the process.
/// It must be made before any other thread starts.
class InterruptGuard {
 public:
  explicit InterruptGuard(SystemDisk& disk);
  ~InterruptGuard();

  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;

 private:
  void watch(SystemDisk& disk) const;

  sigset_t watched_{};
  sigset_t earlier_mask_{};
  // A thread, because a signal handler may take no lock.
  std::thread watcher_;
};

}  // namespace edkit::cli
