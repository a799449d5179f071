#pragma once

#include <memory>

#include "edkit/base/system_disk.hpp"

namespace edkit {

/// While it lives, an interrupt removes the disk's unfinished outputs before it ends the process.
/// It must be made before any other thread starts.
class InterruptGuard {
 public:
  explicit InterruptGuard(SystemDisk& disk);
  ~InterruptGuard();

 private:
  class Watcher;
  std::unique_ptr<Watcher> watcher_;
};

}  // namespace edkit
