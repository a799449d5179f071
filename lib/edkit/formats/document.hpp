#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "edkit/aseprite/document.hpp"
#include "edkit/base/diagnostics.hpp"
#include "edkit/base/files.hpp"
#include "edkit/scene/scene.hpp"
#include "edkit/tiled/document.hpp"

namespace edkit::formats {

/// `.stm` files as the layers of one map, bottom first. They name no sheet and no tile size, and
/// their rows are read on demand.
struct BareLayers {
  std::vector<Path> files;
};

/// A binary object list. For most jobs it stands for the scene that reads it.
struct ObjectList {
  Path file;
};

struct PlacedMap;

/// Maps with places, in the order of drawing.
struct World {
  Path file;
  std::vector<PlacedMap> maps;
  /// Its maps are parts of its own file, and so cannot be found without it.
  bool holds_its_maps = false;
  /// Its properties, and all else that its file says besides the maps.
  tiled::Element settings{"world"};
  /// The faults of the names in it, such as a missing map. Reading the world reports them.
  Diagnostics faults;
};

/// What an input is, once read. Any other format is read as a Tiled document.
using Document =
    std::variant<BareLayers, ObjectList, scene::Scene, tiled::Document, aseprite::Document, World>;

/// For `std::visit`: one function for each kind of document.
template <class... Functions>
struct Cases : Functions... {
  using Functions::operator()...;
};
template <class... Functions>
Cases(Functions...) -> Cases<Functions...>;

/// A map or a scene that has been found and not yet read.
struct Entry {
  /// The identity of a file, and the name of a map in it unless that is the whole file.
  using Key = std::pair<std::string, std::string>;

  /// A scene's name, or else the file's without its folder and ending.
  std::string name;
  Path file;
  /// Entries may be read in parallel. After an error the document can still be walked, but is not
  /// what the file means.
  std::function<Document(Diagnostics&)> read;
  /// The root of a scene's project; empty for a map.
  Path project;
  /// False if finding it met an error that affects it, as in a file that scenes share.
  bool is_valid = true;
  /// The folder that was given, if it was found by searching one.
  Path searched;
  /// The file or folder that was given.
  Path input;
  /// The subfolder that its output goes into.
  Path folder;

  /// Set if it is a world, which `read` then gives.
  std::shared_ptr<const World> world;

  bool is_world() const { return world != nullptr; }
  bool is_scene() const { return !project.empty(); }
  bool is_map_in_folder() const { return !searched.empty() && !is_scene(); }
  /// Equal for one map, by whatever way it was found.
  Key key(const Files& files) const;
  /// "cave/level1".
  std::string full_name() const { return folder.empty() ? name : folder.string() + '/' + name; }

  /// Empty if it has an error, which has then been reported.
  std::optional<Document> read_valid(Diagnostics& diagnostics) const;
};

struct PlacedMap {
  Entry entry;
  /// Where the map's pixel 0, 0 goes.
  image::Point position;
  /// What the world says of it; may be empty.
  image::Size size;
  Span at;
  /// The floor that it lies on.
  int depth = 0;
};

/// For a file that is one map.
Entry file_entry(const Path& file, std::function<Document(Diagnostics&)> read);
Entry world_entry(World world, bool is_valid);

}  // namespace edkit::formats
