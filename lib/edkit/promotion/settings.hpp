#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "edkit/base/location.hpp"
#include "edkit/image/geometry.hpp"

namespace edkit::promotion {

struct LayerSettings {
  /// From 0, which is the top one.
  int number = 0;
  std::string name;
  bool visible = true;
  /// The index that is clear in this layer; -1 for none.
  int clear_index = -1;
  /// All frames show its first.
  bool is_still = false;
};

struct Settings {
  image::Size canvas;
  image::Size tile;
  int frames = 1;
  bool has_alpha = false;
  /// Bottom first.
  std::vector<LayerSettings> layers;
};

/// Reads the INI text of a tile-map project. Any other project, a feature that edkit does not draw
/// and a bad value are each an `InputError` at `where`.
Settings parse_settings(std::string_view text, const Location& where);

}  // namespace edkit::promotion
