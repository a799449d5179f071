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
  /// Without `with_tiles`, each entity is only a rectangle, and no sheet is needed.
  tiled::Element object_layer(Value layer, bool with_tiles);

  /// A scene has ids of its own, and no rectangles. This makes a document show it each entity that
  /// has no tile as a point, and no `iid`. The tree, which Tiled's files get, stays as it is.
  void suit_scenes(tiled::Document& document) const;
  /// Names each entity after its kind, so that options can show or hide it.
  static void suit_pictures(tiled::Document& document);

 private:
  /// A part of a sheet in a box of the level.
  struct Piece {
    tiled::Gid gid = 0;
    map::Vector corner;
    map::Vector size;
  };

  void add(Value entity, bool with_tiles, tiled::Element& layer);
  std::vector<Piece> pieces_of(Value entity, Value definition, const Piece& box);

  const ProjectFile* project_;
  Sheets* sheets_;
  tiled::MapBuilder* builder_;
  ObjectIds ids_;
  std::map<const data::Node*, int> ids_by_node_;
  /// For each object that is a rectangle: whether its size differs from its definition's.
  std::map<std::int64_t, bool> rectangles_;
  std::uint64_t piece_count_ = 0;
};

}  // namespace edkit::ldtk
