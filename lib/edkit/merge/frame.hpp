#pragma once

#include <optional>

#include "edkit/merge/node.hpp"
#include "edkit/merge/shift.hpp"

namespace edkit::merge {

/// The size of the merged map, and where each version lies in it.
class Frame {
 public:
  Frame(const Three<const tiled::Document*>& maps, const Versions& roots);

  /// All cells of a finite map.
  image::Rect area() const { return image::Rect::at({}, size_); }
  bool is_infinite() const { return is_infinite_; }
  bool is_resized() const { return is_resized_.ours || is_resized_.theirs; }
  /// What to add to a version's column and row.
  image::Point offset(Side side) const { return offsets_[side]; }
  image::Rect pixels_of(image::Rect cells) const;

  /// Moves the objects and image layers of a version to their places in the merged map.
  void move_contents(Node& root) const;
  /// Refuses a change at a cell of the merged map, if the other side's resize leaves it in doubt.
  void check_change(const Node& changed, image::Point cell) const;
  /// The same for an object, if its side added it or moved it.
  void check_object(const Node& object) const;

 private:
  Three<const tiled::Document*> maps_;
  Three<std::optional<Shift>> shifts_;
  Three<bool> is_resized_;
  Three<image::Point> offsets_;
  image::Size size_;
  image::Size step_;
  bool is_infinite_;
};

}  // namespace edkit::merge
