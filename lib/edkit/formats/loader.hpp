#pragma once

#include <atomic>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "edkit/base/losses.hpp"
#include "edkit/formats/bare_layers.hpp"
#include "edkit/formats/document.hpp"
#include "edkit/image/image_cache.hpp"
#include "edkit/map/map.hpp"
#include "edkit/render/options.hpp"
#include "edkit/scene/reader.hpp"
#include "edkit/tiled/file_cache.hpp"
#include "edkit/tiled/project.hpp"
#include "edkit/tiled/reader.hpp"

namespace edkit::formats {

struct Options {
  /// Keep only the maps and scenes of this name.
  std::optional<std::string> name;
  /// Its `allow_missing` holds for every format.
  scene::ReadOptions scenes;
  /// Without it, `.stm` files can be checked, compared and dumped, but not drawn or converted.
  std::optional<Sheet> sheet;
  /// Forces one reading on `.stm` files. In a picture, it does so for those of scenes too.
  std::optional<map::StmFlips> flips;
  /// Also read the `.tad` file beside a sheet, where a picture does not need it.
  bool with_attributes = false;
  /// Otherwise a map's tilesets and templates are not opened.
  bool follow_references = true;
  /// What the job will draw, if it draws.
  std::optional<render::Options> drawing;
  /// The floor that a picture of a world shows.
  int world_depth = 0;

  /// A world always stands for its maps. With this it is an entry too, after them.
  bool keep_worlds = false;

  // How a folder is searched.
  /// Whether the job can do nothing with an `.stm` file unless there is a `sheet`.
  bool needs_sheet = false;
  /// Whether a VFXLand project's folder stands for the maps in it, besides its scenes.
  bool maps_in_projects = false;
  /// Whether a world is left out, with a note, unless the folder has all its maps.
  bool only_whole_worlds = false;
  /// The job's outputs go here, so it is not searched.
  std::optional<Path> output_folder;
};

/// The one way in to maps and scenes of every format. It reads each project once, however many
/// inputs lie in it, and must outlive its entries. Safe to share between threads.
class Loader {
 public:
  Loader(image::ImageCache& images, Options options);

  /// All that the inputs hold. An input that cannot be opened or holds nothing is reported, and the
  /// others still count.
  std::vector<Entry> find(std::span<const Path> inputs, Diagnostics& diagnostics);
  /// For a job with one output: the only entry, a whole world, or several `.stm` files as layers.
  /// Empty after an error.
  std::optional<Entry> find_one(std::span<const Path> inputs, Diagnostics& diagnostics);

  // Each takes a sound document, and its result is sound if it reports no error. The map of a
  // world refers to the loader.
  map::Map to_map(const Document& document, Diagnostics& diagnostics);
  scene::Scene to_scene(Document document, Losses& losses);
  tiled::Document to_tiled(const aseprite::Document& sprite, Diagnostics& diagnostics) const;
  /// For a conversion, which must not change the sprite's colours.
  tiled::Document to_tiled(const aseprite::Document& sprite, Losses& losses) const;
  scene::Scene scene_of(const ObjectList& list, Diagnostics& diagnostics);

  /// Those of a script, a compiled scene or a project's folder.
  std::vector<Entry> scenes_in(const Path& input, Diagnostics& diagnostics);
  /// Scenes and Tiled maps name their own sheets, which a user may expect `sheet` to replace.
  void warn_of_unused_sheet(Diagnostics& diagnostics) const;

  const Options& options() const { return options_; }
  tiled::ReadOptions tiled_options() const;
  scene::Reader& scenes() { return scenes_; }
  image::ImageCache& images() const { return scenes_.images(); }
  Files& files() const { return scenes_.files(); }

 private:
  std::vector<Entry> find_whole(std::span<const Path> inputs, Diagnostics& diagnostics);
  std::vector<Entry> select(std::vector<Entry> entries, const Path& input) const;
  const Sheet& sheet_for(const BareLayers& layers);

  Options options_;
  scene::Reader scenes_;
  mutable tiled::ProjectFinder projects_{files(),
                                         options_.drawing ? Severity::warning : Severity::error};
  mutable tiled::FileCache cache_;
  std::atomic<bool> sheet_was_used_ = false;
};

}  // namespace edkit::formats
