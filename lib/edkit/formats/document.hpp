#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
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
  /// The maps are parts of the world's own file, as LDtk's levels are.
  bool holds_its_maps = false;
  /// The world's properties, and all else that its file says besides the maps.
  tiled::Element settings{"world"};
  /// Faults in the world's list of maps, such as a missing map. Reading the world reports them.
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
  /// False if the search met an error that affects the entry, as in a file that scenes share.
  bool is_valid = true;
  /// The folder whose search found the entry; empty for a file that was named.
  Path searched;
  /// The file or folder that was given.
  Path input;
  /// The subfolder that its output goes into.
  Path folder;

  /// Set if the entry is a world, which `read` then gives.
  std::shared_ptr<const World> world;

  bool is_world() const { return world != nullptr; }
  bool is_scene() const { return !project.empty(); }
  bool is_scene_or_list() const { return is_scene() || file.ends_with(".iol"); }
  bool is_map_in_folder() const { return !searched.empty() && !is_scene(); }
  /// Equal for one map, by whatever way it was found.
  Key key(const Files& files) const {
    const bool is_whole_file = name == file.stem().string() || name == file.filename().string();
    return {files.identity(file), is_whole_file ? "" : name};
  }
  /// "cave/level1".
  std::string full_name() const { return folder.empty() ? name : folder.string() + '/' + name; }

  /// Empty if the document has an error, which has then been reported.
  std::optional<Document> read_valid(Diagnostics& diagnostics) const;
};

struct PlacedMap {
  Entry entry;
  /// Where the map's pixel 0, 0 goes.
  image::Point position;
  /// The size that the world states for the map; may be empty.
  image::Size size;
  Span at;
  /// The floor that the map lies on.
  int depth = 0;
};

inline bool reads_as_tiled(const Document& document) {
  return std::holds_alternative<tiled::Document>(document) ||
         std::holds_alternative<aseprite::Document>(document);
}

/// The output of each entry in `folder`, which mirrors the entry's subfolders. Where names would
/// clash, all entries get the subfolders that tell their inputs apart. An entry that still clashes
/// is reported and removed. A map from a folder is removed silently if it is another map's output.
std::vector<Destination> targets_in(const Path& folder, std::string_view ending,
                                    std::vector<Entry>& entries, const Files& files,
                                    Diagnostics& diagnostics);

}  // namespace edkit::formats
