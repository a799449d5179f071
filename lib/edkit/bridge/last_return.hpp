#pragma once

#include <optional>
#include <string>

#include "edkit/scene/project/layout.hpp"

namespace edkit::bridge {

/// The base of a map's return is the scene as the map last gave it to the project, or else the
/// scene as it was exported, which travels in the map.
///
/// A return never changes the map, so the project keeps each map's last return in a hidden folder.
/// Git is told to ignore that folder. A colleague's export can have the same name and the same
/// bytes as this map had, and would seem to take back every change that this map has made.
class LastReturn {
 public:
  /// `ours` is the scene as the project has it. Throws an `InputError` if `map` may be a renamed
  /// map that has returned before, and its contents do not tell.
  LastReturn(const scene::Scene& map, const scene::Scene& ours, scene::Locator& project,
             Files& files);

  /// Empty if the base is the exported scene.
  const std::optional<scene::Scene>& base() const { return scene_; }
  /// The snapshot of `map`.
  const std::string& this_return() const { return this_return_; }
  /// Remembers this return, if `script` gets written.
  void replace(const Destination& script, Outputs& outputs) const;

 private:
  std::optional<scene::Scene> scene_;
  std::string this_return_;
  Path file_;
  /// The lines of `file_`: the map's path, the checksum of its export, and a snapshot. Empty if
  /// there is nothing new to remember.
  std::string text_;
  /// The file from before the map was renamed.
  Path outdated_;
};

}  // namespace edkit::bridge
