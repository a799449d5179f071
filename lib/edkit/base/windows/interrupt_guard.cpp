#include "edkit/base/system/interrupt_guard.hpp"

#include <mutex>

#include "edkit/base/windows/api.hpp"

namespace edkit {

/// Windows calls the handler on a new thread, for Ctrl+C, Ctrl+Break and a console that closes.
class InterruptGuard::Watcher {
 public:
  explicit Watcher(SystemDisk& disk) {
    watched_disk = &disk;
    ::SetConsoleCtrlHandler(handle, TRUE);
  }

  ~Watcher() {
    ::SetConsoleCtrlHandler(handle, FALSE);
    const std::scoped_lock lock{watch_mutex};
    watched_disk = nullptr;
  }

 private:
  static BOOL WINAPI handle(DWORD /*event*/) {
    const std::scoped_lock lock{watch_mutex};
    if (watched_disk == nullptr) return FALSE;
    watched_disk->abandon();
    // This status tells the shell or the build what happened.
    return ::TerminateProcess(::GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
  }

  // The handler takes no argument of ours.
  static inline std::mutex watch_mutex;
  static inline SystemDisk* watched_disk = nullptr;
};

InterruptGuard::InterruptGuard(SystemDisk& disk) : watcher_(std::make_unique<Watcher>(disk)) {}

InterruptGuard::~InterruptGuard() = default;

}  // namespace edkit
