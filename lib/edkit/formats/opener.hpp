#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/image/image_cache.hpp"
#include "edkit/map/map.hpp"
#include "edkit/map/stm.hpp"
#include "edkit/scene/reader.hpp"

/// Opens a map of any format by its name.
namespace edkit::formats {

enum class Format : std::uint8_t {
  stm,
  /// A script, an object list, a compiled scene, or the folder of a project.
  scene,
  tiled,
};

/// By the ending, in any letter case. With another ending, or none as for `-`, the first bytes
/// decide, and a pipe that is nothing else is a script. A file of no such format is the
/// `InputError` `unknown-format`.
Format format_of(const Path& path, Files& files);

/// What an `.stm` file does not say.
struct StmLook {
  Path tileset;
  image::Size tile;
};

struct Options {
  /// Without it, opening an `.stm` file is an `InputError`.
  std::optional<StmLook> stm;
  /// Forces one reading on every `.stm` file, those of scenes too.
  std::optional<map::StmFlips> flips;
  /// Picks one of the scenes of a script or a project.
  std::optional<std::string> scene_name;
  /// Also read the `.tad` file beside a sheet, where a map does not need it.
  bool with_attributes = false;
  /// Its `allow_missing` holds for Tiled maps too.
  scene::ReadOptions scenes{.needs = scene::Needs::picture};
};

/// A map that has been found and not yet read.
struct Entry {
  /// What to call its picture: a scene's name, or the file's without its folder and ending.
  std::string name;
  Path file;
  /// Entries may be opened in parallel. The map is sound only if no error was reported.
  std::function<map::Map(Diagnostics&)> open;
};

/// Reads each sheet and each project once, however many maps use it. Safe to share between threads.
class Opener {
 public:
  Opener(image::ImageCache& images, Options options);

  /// The maps in one input. Only a script or a project can hold several.
  std::vector<Entry> find(const Path& input, Diagnostics& diagnostics);
  /// The maps in all of them. One that cannot be read is reported, and the rest are still found.
  std::vector<Entry> find_all(std::span<const Path> inputs, Diagnostics& diagnostics);
  /// One map: that of a single input, or several `.stm` files as its layers, bottom first. It is
  /// sound only if no error was reported.
  map::Map open(std::span<const Path> inputs, Diagnostics& diagnostics);

 private:
  map::Map open_stm_layers(std::span<const Path> inputs, Diagnostics& diagnostics);
  map::Map open_tiled(const Path& input, Diagnostics& diagnostics);
  map::Map draw_scene(const scene::Scene& scene, Diagnostics& diagnostics);

  image::ImageCache* images_;
  Options options_;
  scene::Reader scenes_;
};

}  // namespace edkit::formats
