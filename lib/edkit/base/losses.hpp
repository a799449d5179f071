#pragma once

#include <fmt/core.h>

#include <string>
#include <utility>

#include "edkit/base/diagnostics.hpp"

namespace edkit {

/// Where every conversion tells what its target cannot hold. The converter always goes on without
/// the thing, so that one run names them all; unless the user allowed losses, the run then fails.
class Losses {
 public:
  Losses(bool allowed, Diagnostics& diagnostics) : allowed_(allowed), diagnostics_(&diagnostics) {}

  /// The message names the thing and why it has no place: "layer 'sky' is a fifth layer, and a
  /// scene has 4". It becomes the error, or with `--lossy` the warning, `loss`.
  template <class... Args>
  void drop(Location where, fmt::format_string<Args...> format, Args&&... args) {
    const std::string message = fmt::format(format, std::forward<Args>(args)...);
    ++count_;
    allowed_ ? diagnostics_->warning(std::move(where), "loss", "dropped: {}", message)
             : diagnostics_->error(std::move(where), "loss", "{}; --lossy drops it", message);
  }

  /// For what is no part of a scene, and so no loss: the note `left-behind`.
  void leave_behind(Location where, std::string message) {
    diagnostics_->add(Severity::note, std::move(where), "left-behind", std::move(message));
  }

  /// How many things were dropped.
  std::size_t count() const { return count_; }
  Diagnostics& diagnostics() const { return *diagnostics_; }

 private:
  bool allowed_;
  std::size_t count_ = 0;
  Diagnostics* diagnostics_;
};

}  // namespace edkit
