#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/base/bytes.hpp"
#include "edkit/base/disk.hpp"
#include "edkit/base/location.hpp"
#include "edkit/base/losses.hpp"
#include "edkit/base/source.hpp"
#include "edkit/image/geometry.hpp"
#include "edkit/map/cell.hpp"
#include "edkit/scene/fixed.hpp"

/// A scene with everything resolved, as plain values. Its parts refer to each other by name, in
/// the spelling of the table that holds the name. Spans are empty where there is no text.
namespace edkit::scene {

/// A file that a scene needs: on disk, in memory because a conversion made it, or missing.
struct Asset {
  /// From the project root, with `/`, in the disk's spelling. A writer keeps it if it suits the
  /// project's layout.
  std::string path;
  /// Where to open it. Empty if it is in memory or missing.
  Path file;
  /// The bytes of the whole file, if it is in memory.
  std::shared_ptr<const Bytes> contents;
  Span named_at;
  /// The file was found only by ignoring case.
  bool case_differs = false;

  bool exists() const { return contents || !file.empty(); }
};

/// A flag word for each tile, without trailing zeros.
using TileAttributes = std::vector<std::uint32_t>;
void drop_trailing_zeros(TileAttributes& attributes);

struct Bitmap {
  /// Its path from `data/bitmaps/`. An explicit bitmap may stand in several slots.
  std::string name;
  int slot = 0;
  /// The slot was asked for. An automatic slot may differ after any edit, and is never written.
  bool is_explicit = false;
  Asset image;
  /// Empty if unknown.
  image::Size size;
  TileAttributes attributes;
};

struct Transform {
  /// The other fields keep their values while this is off, and have no effect.
  bool on = false;
  FixedPair scale = unit_pair;
  /// Degrees clockwise.
  Fixed angle;
  /// Moves the pivot in the scene.
  FixedPair offset;
  /// Moves the pivot in the sprite, from its centre.
  FixedPair origin;

  bool operator==(const Transform&) const = default;
};

using map::flip_horizontal;
using map::flip_vertical;

/// The fields that an object copies from its prefab, and may then change.
struct Fields {
  /// Of the top-left corner.
  FixedPair position;
  /// Empty if the object is not drawn.
  std::string bitmap;
  image::Rect rect{0, 0, 16, 16};
  unsigned flip = 0;
  Transform transform;
  /// The bits of the engine's `attr` word that are not the size, the flips or the transform switch.
  std::uint32_t flags = 0;
  /// By byte offset in the engine's record. A field of 0 is the same as none, and is not held.
  std::map<int, std::int32_t> custom;

  bool operator==(const Fields&) const = default;
};

struct Prefab : Fields {
  std::string name;
  int number = 0;
  /// The number comes from the source, as in the indexed dialects.
  bool is_numbered = false;
  Span defined_at;
  /// The earlier prefab that it was copied from, if any.
  std::string like;
  /// The prefab was made for a class in Tiled, so a script gives its name brackets.
  bool is_class = false;
};

/// The fields that an object inherits: all but the position. `prefab` may be null.
Fields inherited_fields(const Prefab* prefab);

/// A custom property from Tiled. The engine has no use for it.
struct Property {
  std::string name;
  /// Such as `int`, or `string/Team` for a value of the enum `Team`.
  std::string type;
  std::string value;

  auto operator<=>(const Property&) const = default;
};

struct Object : Fields {
  /// Empty when a binary list gives a number that no prefab has.
  std::string prefab;
  std::int32_t id = 0;
  Span defined_at;
  /// Its record in a binary list, and what that says.
  struct Stored {
    /// Negative if the object has no record yet.
    int record = -1;
    std::int32_t prefab_number = 0;
    std::int32_t slot = 0;
  };
  std::optional<Stored> stored;
  /// From Tiled. A script holds the name and the properties in a comment.
  std::string name;
  /// Sorted by name.
  std::vector<Property> properties;
  /// The script states no id, so the id changes when the object changes its place in the list.
  bool is_id_implied = false;
};

struct Layer {
  int index = 0;
  /// An `.stm` file, whose flips are read as VFXLand does.
  Asset map;
  /// The map's columns and rows. Empty if unknown.
  image::Size cells;
  /// A bitmap's name; empty if the layer's slot holds none.
  std::string tileset;
  image::Size tile{16, 16};
  FixedPair parallax = unit_pair;
  /// Stored, and never applied.
  image::Point scroll;
  Span defined_at;
};

/// Numbers in a binary object list, which does not say which kind it holds.
enum class IolNumbers : std::uint8_t { fixed, floating };

/// The parts of a source that belong to no scene. A conversion notes that it leaves them behind.
struct Extras {
  /// Lines of behaviour code, by the name of their file.
  std::map<std::string, std::size_t> behaviour_lines;
  std::size_t sounds = 0;
};

/// `[duck]`, for both `duck` and `[duck]`.
std::string in_brackets(std::string_view name);

/// What all scenes of a project start from.
struct Tables {
  /// By rising slot.
  std::vector<Bitmap> bitmaps;
  /// By rising number.
  std::vector<Prefab> prefabs;
  Extras extras;

  // These ignore case, and give null when there is none.
  const Bitmap* find_bitmap(std::string_view name) const;
  const Prefab* find_prefab(std::string_view name) const;
  /// The prefab of this name, or else the prefab whose name differs only in its brackets.
  const Prefab* find_prefab_like(std::string_view name) const;
  /// The prefab gets the lowest free number if its own is taken. Null if the table is full.
  const Prefab* add_prefab(Prefab prefab);
};

struct Scene : Tables {
  std::string name;
  /// Only the indexed dialects give an index.
  std::optional<int> index;
  image::Size size{4096, 4096};
  /// The layers that have a map, bottom first.
  std::vector<Layer> layers;
  /// In drawing order.
  std::vector<Object> objects;

  /// The file that the scene was read from, as messages show it.
  std::string file;
  Span defined_at;
  /// Keeps alive the texts that the spans point into, where no `Files` does.
  std::vector<std::shared_ptr<const Source>> sources;
  /// Does not exist if the scene has no list.
  Asset object_list;
  /// For a binary list: what its values show, or else floats if the script sets floats.
  std::optional<IolNumbers> iol_numbers;
  /// Set if the scene comes from a map that was exported from a scene: a snapshot of the exported
  /// scene. It is empty in the maps of 0.1.0 and 0.2.0.
  std::optional<std::string> base;

  // Places for messages. With nothing closer, each is the scene's file.
  Location locate(Span span) const;
  Location locate(const Object& object) const;
};

/// Where frame `number` lies in a sheet that is cut into cells of `size`. Empty if the number is
/// negative or out of all range, or the sheet is narrower than a cell. A sheet of unknown width,
/// which is 0, counts as one endless row.
std::optional<image::Rect> frame_rect(int sheet_width, image::Size size, int number);
/// How many frames a sheet has, counting a partial last row.
std::size_t frame_count(image::Size sheet, image::Size size);
/// The number of the frame that has exactly this rectangle.
std::optional<int> frame_number(int sheet_width, image::Rect rect);

/// Notes the behaviour code and the sounds that a conversion does not take along.
void leave_behind(const Extras& extras, Losses& losses);

}  // namespace edkit::scene
