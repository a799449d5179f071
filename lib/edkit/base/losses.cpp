#include "edkit/base/losses.hpp"

namespace edkit {

void Losses::report(Location where, const std::string& message) {
  ++count_;
  if (allowed_) {
    diagnostics_->warning(std::move(where), "loss", "dropped: {}", message);
  } else {
    diagnostics_->error(std::move(where), "loss", "{}; --lossy drops it", message);
  }
}

void Losses::leave_behind(Location where, std::string message) {
  diagnostics_->add(Severity::note, std::move(where), "left-behind", std::move(message));
}

}  // namespace edkit
