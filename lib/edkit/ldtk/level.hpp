#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "edkit/ldtk/project.hpp"
#include "edkit/ldtk/value.hpp"
#include "edkit/map/map.hpp"
#include "edkit/tiled/element.hpp"
#include "edkit/tiled/foreign/map_builder.hpp"

namespace edkit::ldtk {

/// Gives a map the sheets that its level uses, and no others: real projects name missing ones.
class Sheets {
 public:
  Sheets(const ProjectFile& project, tiled::MapBuilder& builder,
         const tiled::ForeignContext& context, Diagnostics& diagnostics)
      : project_(&project), builder_(&builder), context_(&context), diagnostics_(&diagnostics) {}

  /// The builder's number for a tileset. Empty if it has no image, which is then a warning.
  std::optional<std::size_t> tileset(Value uid);
  /// A sheet of coloured squares for the IntGrid layer that `definition` defines. Its tile N stands
  /// for the value N.
  std::size_t colors(Value definition, int side, int highest_value);

 private:
  const ProjectFile* project_;
  tiled::MapBuilder* builder_;
  const tiled::ForeignContext* context_;
  Diagnostics* diagnostics_;
  std::map<int, std::optional<std::size_t>> known_;
};

/// The size of the image that a path names. Empty if it is not read, or cannot be; that is reported
/// when the map is drawn.
image::Size size_of_image(Value path, const ProjectFile& project,
                          const tiled::ForeignContext& context);

/// The object that each entity of a level becomes, by the entity's `iid`.
using ObjectIds = std::map<std::string_view, int>;

/// The property that holds the `iid` of a level or an entity.
constexpr std::string_view iid_property = "ldtk:iid";

/// Adds a property for the `iid` of a level or an entity, and for each field that has a value.
void add_fields(Value holder, const ObjectIds& ids, tiled::Element& owner);

/// Turns the entities of one level into objects.
class Entities {
 public:
  /// Numbers the entities of all `layers`, so that a field can refer to a later one.
  Entities(const ProjectFile& project, std::span<const Value> layers, Sheets& sheets,
           tiled::MapBuilder& builder);

  const ObjectIds& ids() const { return ids_; }
  tiled::Element object_layer(Value layer);
  /// Sets `entity_size` on the objects that stand for entities.
  void mark(tiled::Document& document) const;

 private:
  /// A part of a sheet in a box of the level.
  struct Piece {
    tiled::Gid gid = 0;
    map::Vector corner;
    map::Vector size;
  };

  void add(Value entity, tiled::Element& layer);
  std::vector<Piece> pieces_of(Value entity, Value definition, const Piece& box);

  const ProjectFile* project_;
  Sheets* sheets_;
  tiled::MapBuilder* builder_;
  ObjectIds ids_;
  std::map<const data::Node*, int> ids_by_node_;
  /// The size in each entity's definition, by the id of its object.
  std::map<std::int64_t, image::Size> usual_sizes_;
  std::uint64_t piece_count_ = 0;
};

/// For a level that has a background image.
tiled::Element background_layer(Value level, const ProjectFile& project, tiled::MapBuilder& builder,
                                const tiled::ForeignContext& context, Diagnostics& diagnostics);

/// Holds the factor by which LDtk scales a layer for its parallax.
constexpr std::string_view scale_property = "ldtk:scale";

/// For a picture through a camera: each layer with `scale_property` becomes an image of that scale.
/// `map` was made from `document`.
void scale_layers(const tiled::Document& document, map::Map& map, Diagnostics& diagnostics);

/// Adds to a layer's offset.
void move_layer(tiled::Element& layer, map::Vector by);

/// The document does not refer to the tree of `level`.
tiled::Document read_level(const ProjectFile& project, std::string_view name, Value level,
                           const tiled::ForeignContext& context, Diagnostics& diagnostics);

}  // namespace edkit::ldtk
