#include "edkit/scene/losses.hpp"

#include "edkit/base/text.hpp"

namespace edkit::scene {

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

void Losses::leave_behind(const Extras& extras) {
  std::size_t lines = 0;
  for (const auto& [file, count] : extras.behaviour_lines) lines += count;
  if (lines > 0) {
    leave_behind({}, fmt::format("left behind: {} of behaviour code in {}", counted(lines, "line"),
                                 counted(extras.behaviour_lines.size(), "file")));
  }
  if (extras.sounds > 0) leave_behind({}, "left behind: " + counted(extras.sounds, "sound"));
}

}  // namespace edkit::scene
