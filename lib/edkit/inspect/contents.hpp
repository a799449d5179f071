#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/files.hpp"
#include "edkit/inspect/artwork.hpp"
#include "edkit/inspect/boxes.hpp"
#include "edkit/inspect/tile_grid.hpp"
#include "edkit/scene/scene.hpp"
#include "edkit/tiled/document.hpp"

/// What a map of any format says, as named parts with named values. Whatever is only a matter of
/// encoding is gone, so two maps are the same when these are. Dumps and differences read only this.
namespace edkit::inspect {

struct Field {
  std::string text;
  /// If both sides have one and they are equal, different texts mean the same: two paths to one
  /// file, or one name in two spellings.
  std::string identity;
  /// What it counts as in a part that lacks it. With none, it is compared only where both have it.
  std::optional<std::string> usual = "none";
};

/// A field that has its usual value is left out. Copies share their fields until one is changed.
class Fields {
 public:
  void set(std::string name, Field field);
  template <class Value>
  void set(std::string name, const Value& value, std::string_view usual = "none") {
    set(std::move(name), Field{fmt::format("{}", value), {}, std::string{usual}});
  }

  const std::map<std::string, Field>& by_name() const { return *by_name_; }
  /// Equal for two that are equal in everything but the field `except`.
  std::string fingerprint(std::string_view except) const;

 private:
  using ByName = std::map<std::string, Field>;

  std::shared_ptr<ByName> by_name_ = std::make_shared<ByName>();
};

/// The cells of a tile layer, and where they are drawn.
struct PlacedCells {
  std::shared_ptr<const TileGrid> tiles;
  map::Grid grid;
  map::Vector offset;
  /// Unset if the layer names no images.
  std::function<Artwork(const Tile&)> artwork_of;
};

struct Part {
  /// "layer 'sky'", "object 7 ([duck])".
  std::string title;
  /// Ways to recognise it in the other map, surest first. An empty one recognises nothing.
  std::vector<std::string> keys;
  Fields fields;
  /// Set where order matters: parts of one stack are drawn in the order of their list.
  std::optional<std::string> stack;
  std::optional<PlacedCells> cells;
  std::optional<Box> box;
  /// Of an object or an image layer.
  Artwork artwork;
};

struct Contents {
  Part whole;
  std::vector<Part> sheets;
  std::vector<Part> prefabs;
  std::vector<Part> layers;
  std::vector<Part> objects;
};

/// "320 x 240".
std::string size_text(image::Size size);
/// For objects, whose ids may be missing, repeated or shifted by an insertion.
std::vector<std::string> object_keys(const Fields& fields, std::int64_t id);

/// A hash of each bitmap file, so that the scenes of a project read it once.
using Digests = std::map<Path, std::string>;

/// A bitmap is known by its name or by its bytes, since a migration may move it.
Contents contents_of(const scene::Scene& scene, Files& files, Digests& digests,
                     Diagnostics& diagnostics);
/// The records of a binary object list, with numbers where a scene has names.
Contents contents_of(const std::vector<scene::Object>& records);
/// The fields of the tileset files seen last, by path and project, since many maps share each.
using TilesetFields = std::map<std::pair<Path, const tiled::ProjectSettings*>, Fields>;

Contents contents_of(tiled::Document document, const Files& files, TilesetFields& tilesets);

}  // namespace edkit::inspect
