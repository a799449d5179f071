#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "edkit/ldtk/fields.hpp"
#include "edkit/ldtk/sheets.hpp"

namespace edkit::ldtk {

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

}  // namespace edkit::ldtk
