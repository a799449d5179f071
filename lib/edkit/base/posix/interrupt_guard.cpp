#include "edkit/base/system/interrupt_guard.hpp"

#include <pthread.h>

#include <csignal>
#include <thread>

namespace edkit {
namespace {

constexpr int stop_watching = SIGUSR2;

/// As under `nohup`.
bool is_ignored(int signal) {
  struct sigaction action{};
  ::sigaction(signal, nullptr, &action);
  return action.sa_handler == SIG_IGN;
}

}  // namespace

/// Waits for signals on a thread, because a signal handler may take no lock.
class InterruptGuard::Watcher {
 public:
  explicit Watcher(SystemDisk& disk) {
    // With these signals ignored, a closed pipe or a size quota is a failed write, which cleans up
    // as usual.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);

    ::sigemptyset(&watched_);
    ::sigaddset(&watched_, stop_watching);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
      if (!is_ignored(signal)) ::sigaddset(&watched_, signal);
    }
    ::pthread_sigmask(SIG_BLOCK, &watched_, &earlier_mask_);
    thread_ = std::thread{[this, &disk] { watch(disk); }};
  }

  ~Watcher() {
    ::pthread_kill(thread_.native_handle(), stop_watching);
    thread_.join();
    ::pthread_sigmask(SIG_SETMASK, &earlier_mask_, nullptr);
  }

 private:
  void watch(SystemDisk& disk) const {
    int signal = 0;
    ::sigwait(&watched_, &signal);
    if (signal == stop_watching) return;
    disk.abandon();
    // Dying of the signal itself tells the shell or the build what happened.
    ::pthread_sigmask(SIG_UNBLOCK, &watched_, nullptr);
    std::raise(signal);
  }

  sigset_t watched_{};
  sigset_t earlier_mask_{};
  std::thread thread_;
};

InterruptGuard::InterruptGuard(SystemDisk& disk) : watcher_(std::make_unique<Watcher>(disk)) {}

InterruptGuard::~InterruptGuard() = default;

}  // namespace edkit
