#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/base/bytes.hpp"
#include "edkit/base/location.hpp"
#include "edkit/image/geometry.hpp"
#include "edkit/tiled/foreign/map_builder.hpp"

/// Pro Motion NG's tile-map projects: see edkit-promotion(5).
namespace edkit::promotion {

/// A zip archive in memory. A damaged archive is the `InputError` `pmp-syntax`. Safe to share
/// between threads.
class Archive {
 public:
  Archive(Bytes bytes, Location where);

  bool has(std::string_view member) const { return members_.contains(member); }
  /// The size that the archive states, which is all that `read` will unpack.
  std::uint64_t size_of(std::string_view member) const { return find(member).size; }
  Bytes read(std::string_view member) const;

 private:
  struct Member {
    std::uint64_t size = 0;
    // Its place in the archive's directory.
    std::uint64_t offset = 0;
    std::uint64_t number = 0;
  };

  const Member& find(std::string_view member) const;

  Bytes bytes_;
  Location where_;
  std::map<std::string, Member, std::less<>> members_;
};

struct LayerSettings {
  /// Layer 0 is the top layer.
  int number = 0;
  std::string name;
  bool visible = true;
  /// The index that is clear in this layer; -1 for none.
  int clear_index = -1;
  /// Every frame shows the layer's first frame.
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

bool starts_a_project(std::string_view contents);

/// A tile-map project. A fault in the file is an `InputError`. Safe to share between threads.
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
