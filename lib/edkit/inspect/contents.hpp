#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "edkit/formats/loader.hpp"

/// What a map of any format says, as named parts with named values. The encoding is gone, so two
/// maps are the same when their contents are. Dumps and comparisons read only the contents.
namespace edkit::inspect {

struct Field {
  std::string text;
  /// Two fields with different texts mean the same if they have equal identities, as two paths to
  /// one file do. An empty identity equals no other.
  std::string identity;
  /// The text that a part without this field counts as having. If there is no such text, the field
  /// is compared only where both parts have it.
  std::optional<std::string> usual = "none";
};

/// A field that has its usual value is left out. Copies share their fields until a field is set.
class Fields {
 public:
  void set(std::string name, Field field);
  template <class Value>
  void set(std::string name, const Value& value, std::string_view usual = "none") {
    set(std::move(name), Field{fmt::format("{}", value), {}, std::string{usual}});
  }

  const std::map<std::string, Field>& by_name() const { return *by_name_; }

 private:
  using ByName = std::map<std::string, Field>;

  std::shared_ptr<ByName> by_name_ = std::make_shared<ByName>();
};

/// Where some pixels lie in an image. Making a cutout opens no file.
struct Cutout {
  /// Empty if the image is embedded.
  Path file;
  /// A width or a height of 0 is the image's own.
  image::Rect part;
  /// If set, the cutout is this tile of a sheet, and `part` is the sheet's first tile.
  std::optional<std::uint32_t> tile;
  int spacing = 0;
  /// The `data` element of an embedded image, which lasts as long as its document.
  const tiled::Element* embedded = nullptr;
};

/// What a tile, an object or an image layer shows: its own pixels, and then any frames.
using Artwork = std::vector<Cutout>;

/// Cells side by side in one row.
struct Strip {
  int y = 0;
  int left = 0;
  int right = 0;

  image::Rect rect() const { return {left, y, right - left, 1}; }
  auto operator<=>(const Strip&) const = default;
};

/// Sorts strips into reading order, and joins the strips that touch.
std::vector<Strip> merged(std::vector<Strip> strips);

/// What a cell holds, in no file's encoding.
struct Tile {
  static constexpr std::uint32_t none = UINT32_MAX;

  std::uint32_t number = none;
  /// An index into `LayerCells::sheets`.
  std::uint32_t sheet = 0;
  map::Flips flips = 0;
  /// In place of `flips`, for an `.stm` file that is taken as it is stored.
  std::uint16_t flip_bytes = 0;

  bool empty() const { return number == none; }
};

/// "." for no tile, "12", "12hv", "cave:12d", or "12/0100" for flip bytes.
std::string tile_text(const Tile& tile, std::string_view sheet);

/// The cells of a tile layer, and where they are drawn. Rows are read only when they are asked for.
struct LayerCells {
  /// Where the layer may have tiles, in reading order.
  std::vector<Strip> strips;
  /// Gives the tiles of any strip. A cell that the layer does not store is empty.
  std::function<std::vector<Tile>(Strip)> read;
  /// The names of a Tiled map's tilesets, which last as long as `read`. Other layers name no sheet.
  std::span<const std::string> sheets;
  map::Grid grid;
  map::Vector offset;
  /// Unset if the layer names no images.
  std::function<Artwork(const Tile&)> artwork_of;

  std::string_view sheet_of(const Tile& tile) const {
    return tile.empty() || sheets.empty() ? std::string_view{} : sheets[tile.sheet];
  }
};

LayerCells cells_of(const std::shared_ptr<const map::CellSource>& source, image::Size tile);

struct Part {
  /// "layer 'sky'", "object 7 ([duck])".
  std::string title;
  /// Ways to recognise the part in the other map, surest first. An empty key matches nothing.
  std::vector<std::string> keys;
  Fields fields;
  /// Set where order matters: the parts of one stack are drawn in the order of their list.
  std::optional<std::string> stack;
  std::optional<LayerCells> cells;
  std::optional<map::Box> box;
  /// What an object or an image layer shows.
  Artwork artwork;
};

struct Contents {
  Part whole;
  std::vector<Part> sheets;
  std::vector<Part> prefabs;
  std::vector<Part> layers;
  std::vector<Part> objects;
};

/// A map that is one layer of cells and nothing else.
Contents only_cells(LayerCells cells);

/// "320 x 240".
std::string size_text(image::Size size);
/// The keys of an object, whose id may be missing, repeated or shifted by an insertion.
std::vector<std::string> object_keys(const Fields& fields, std::int64_t id);

/// Adds all that an element of a Tiled file says, whether or not edkit knows what it means, under
/// names such as "opacity", "property speed" and "tile 4 > animation > frame #2 > duration". The
/// encoding, what can be worked out, and tilesets, layers and objects inside the element are left
/// out. If the element `lacks_template`, even a default is added, since it overrides the template.
void add_element_fields(const tiled::Element& element, const Files& files, Fields& fields,
                        bool lacks_template = false);

/// Turns documents of any kind into contents, and remembers the files that the documents share.
struct ContentsMaker {
  formats::Loader& loader;
  Diagnostics& diagnostics;
  /// A hash of each bitmap file of the scenes.
  std::map<Path, std::string> digests;
  /// The fields of the tileset files seen last, by path and project.
  std::map<std::pair<Path, const tiled::ProjectSettings*>, Fields> tilesets;

  /// Without `decode_flips`, the cells of an `.stm` file keep their flip bytes.
  Contents of_document(const formats::Document& document, bool decode_flips);
  /// A bitmap is known by its name or by its bytes, since a migration may move the bitmap.
  Contents of_scene(const scene::Scene& scene);
  Contents of_map(tiled::Document document);
};

/// The records of a binary object list, with numbers where a scene has names.
Contents contents_of(const std::vector<scene::Object>& records);

}  // namespace edkit::inspect
