#include "edkit/base/system/interrupt_guard.hpp"

#include <pthread.h>

namespace edkit::cli {
namespace {

constexpr int stop_watching = SIGUSR2;

/// As under `nohup`.
bool is_ignored(int signal) {
  struct sigaction action{};
  ::sigaction(signal, nullptr, &action);
  return action.sa_handler == SIG_IGN;
}

}  // namespace

InterruptGuard::InterruptGuard(SystemDisk& disk) {
  // With these ignored, a closed pipe or a size quota is a failed write, which cleans up as usual.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  ::sigemptyset(&watched_);
  ::sigaddset(&watched_, stop_watching);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (!is_ignored(signal)) ::sigaddset(&watched_, signal);
  }
  ::pthread_sigmask(SIG_BLOCK, &watched_, &earlier_mask_);
  watcher_ = std::thread{[this, &disk] { watch(disk); }};
}

InterruptGuard::~InterruptGuard() {
  ::pthread_kill(watcher_.native_handle(), stop_watching);
  watcher_.join();
  ::pthread_sigmask(SIG_SETMASK, &earlier_mask_, nullptr);
}

void InterruptGuard::watch(SystemDisk& disk) const {
  int signal = 0;
  ::sigwait(&watched_, &signal);
  if (signal == stop_watching) return;

  const auto no_more_outputs = disk.abandon();
  // Dying of the signal itself tells the shell or the build what happened.
  ::pthread_sigmask(SIG_UNBLOCK, &watched_, nullptr);
  std::raise(signal);
}

}  // namespace edkit::cli
