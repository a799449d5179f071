#pragma once

#include <string>
#include <string_view>

#include "edkit/promotion/archive.hpp"
#include "edkit/promotion/settings.hpp"
#include "edkit/tiled/foreign/context.hpp"

/// Pro Motion NG's tile-map projects: see edkit-promotion(5).
namespace edkit::promotion {

bool starts_a_project(std::string_view contents);

/// A fault in it is an `InputError`. Safe to share between threads.
class Animation {
 public:
  /// Reads the settings, and unpacks nothing else.
  Animation(Files& files, const Path& file);

  int frame_count() const { return settings_.frames; }
  /// Frames count from 1.
  tiled::Document read(int frame, const tiled::ForeignContext& context,
                       Diagnostics& diagnostics) const;

 private:
  std::string map_member(const LayerSettings& layer, int frame) const;
  void check_unpacked_size(int frame) const;

  Path file_;
  Location where_;
  Archive archive_;
  Settings settings_;
};

}  // namespace edkit::promotion
