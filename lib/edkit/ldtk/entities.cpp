#include <algorithm>
#include <cmath>
#include <utility>

#include "edkit/ldtk/level.hpp"
#include "edkit/tiled/foreign/limits.hpp"

namespace edkit::ldtk {
namespace {

/// Along one axis: a run of a tile's pixels, and where it lies in the entity's box.
struct Slice {
  int from = 0;
  int pixels = 0;
  double start = 0;
  double length = 0;
};

/// A tile and the box that it is fitted to, along one axis.
struct Axis {
  int tile = 0;
  int box = 0;
  double pivot = 0;
  // The borders of a nine-slice.
  int first_border = 0;
  int last_border = 0;

  double ratio() const { return static_cast<double>(box) / tile; }
  /// The pivots of tile and box coincide.
  Slice scaled(double scale) const {
    return {0, tile, pivot * (box - (tile * scale)), tile * scale};
  }

  /// A pixel that the edge of the box cuts is a slice of its own, since a tile has whole pixels.
  std::vector<Slice> cropped(double scale) const {
    const Slice whole = scaled(scale);
    const auto pixel_at = [&](double place) {
      constexpr double precision = 1 << 20;
      return std::clamp(std::round((place - whole.start) / scale * precision) / precision, 0.0,
                        static_cast<double>(tile));
    };
    const double end = pixel_at(box);
    std::vector<Slice> slices;
    for (double at = pixel_at(0); at < end;) {
      const double next = at == std::floor(at) && at + 1 <= end ? std::floor(end)
                                                                : std::min(std::floor(at) + 1, end);
      slices.push_back({static_cast<int>(at), static_cast<int>(std::ceil(next) - std::floor(at)),
                        whole.start + (at * scale), (next - at) * scale});
      at = next;
    }
    return slices;
  }

  /// The borders stay, and what is between them repeats. It stops once it is past the limit.
  std::vector<Slice> repeated() const {
    std::vector<Slice> slices;
    const auto add = [&](int from, int pixels, int start) {
      if (pixels > 0) slices.push_back({from, pixels, 1.0 * start, 1.0 * pixels});
    };
    const int first = std::min({first_border, tile, box});
    const int last = std::min({last_border, tile - first, box - first});
    const int middle = tile - first - last;
    add(0, first, 0);
    for (int at = first; middle > 0 && at < box - last && slices.size() <= limits::entity_pieces;
         at += middle) {
      add(first, std::min(middle, box - last - at), at);
    }
    add(tile - last, last, box - last);
    return slices;
  }
};

std::vector<Slice> slices_of(std::string_view mode, const Axis& axis, const Axis& crossing) {
  if (mode == "Repeat" || mode == "NineSlice") return axis.repeated();
  if (mode == "Cover") return axis.cropped(std::max(axis.ratio(), crossing.ratio()));
  if (mode == "FullSizeCropped" || mode == "Crop") return axis.cropped(1);
  if (mode == "FullSizeUncropped") return {axis.scaled(1)};
  if (mode == "Stretch") return {{0, axis.tile, 0, 1.0 * axis.box}};
  return {axis.scaled(std::min(axis.ratio(), crossing.ratio()))};
}

image::Rect source_of(Value tile) {
  if (const Value old = tile["srcRect"]) {
    return {old.item(0).in_range(0), old.item(1).in_range(0), old.item(2).in_range(1),
            old.item(3).in_range(1)};
  }
  return {tile["x"].in_range(0), tile["y"].in_range(0), tile["w"].in_range(1),
          tile["h"].in_range(1)};
}

}  // namespace

Entities::Entities(const ProjectFile& project, std::span<const Value> layers, Sheets& sheets,
                   tiled::MapBuilder& builder)
    : project_(&project), sheets_(&sheets), builder_(&builder) {
  for (const Value layer : layers) {
    for (const Value entity : layer["entityInstances"].items()) {
      const int id = ids_by_node_[entity.node()] = builder.new_object_id();
      if (const std::string_view iid = entity["iid"].text(); !iid.empty()) ids_.emplace(iid, id);
    }
  }
}

std::vector<Entities::Piece> Entities::pieces_of(Value entity, Value definition, const Piece& box) {
  const Value tile = entity["__tile"];
  const auto sheet = tile ? sheets_->tileset(tile["tilesetUid"]) : std::nullopt;
  if (!sheet) return {};
  const image::Rect source = source_of(tile);
  const std::string_view mode = definition["tileRenderMode"].text();
  const auto border = [&](std::size_t side) {
    return mode == "NineSlice" ? std::max(0, definition["nineSliceBorders"].item(side).integer(0))
                               : 0;
  };
  const map::Vector pivot = entity["__pivot"].vector();
  const Axis horizontal{source.width, static_cast<int>(box.size.x), pivot.x, border(3), border(1)};
  const Axis vertical{source.height, static_cast<int>(box.size.y), pivot.y, border(0), border(2)};
  const std::vector<Slice> columns = slices_of(mode, horizontal, vertical);
  const std::vector<Slice> rows = slices_of(mode, vertical, horizontal);
  piece_count_ += std::max<std::size_t>(1, columns.size()) * std::max<std::size_t>(1, rows.size());
  if (piece_count_ > limits::entity_pieces) {
    throw InputError(entity.at(), "limit", "the entities' tiles pass the limit of {} pieces here",
                     limits::entity_pieces);
  }
  std::vector<Piece> pieces;
  pieces.reserve(columns.size() * rows.size());
  for (const Slice& row : rows) {
    for (const Slice& column : columns) {
      const image::Rect part{source.x + column.from, source.y + row.from, column.pixels,
                             row.pixels};
      pieces.push_back({builder_->gid_of(*sheet, part),
                        box.corner + map::Vector{column.start, row.start},
                        {column.length, row.length}});
    }
  }
  return pieces;
}

void Entities::add(Value entity, tiled::Element& layer) {
  const Value definition = project_->entities()[entity["defUid"]];
  const image::Size usual{definition["width"].in_range(1), definition["height"].in_range(1)};
  const image::Size size{entity["width"].in_range(1, limits::tiled_coordinate, usual.width),
                         entity["height"].in_range(1, limits::tiled_coordinate, usual.height)};
  const Piece box{0, entity["px"].vector() - (entity["__pivot"].vector() * map::extent_of(size)),
                  map::extent_of(size)};
  const double opacity = definition["tileOpacity"].real(1);
  const auto add_object = [&](int id, const Piece& piece) -> tiled::Element& {
    tiled::Element& object = layer.add("object", entity["__identifier"].at()).set("id", id);
    // A tile object stands on its position.
    const double y = piece.corner.y + (piece.gid != 0 ? piece.size.y : 0);
    if (piece.gid != 0) object.set("gid", piece.gid);
    object.set("x", piece.corner.x).set("y", y);
    object.set("width", piece.size.x).set("height", piece.size.y);
    return piece.gid != 0 && opacity != 1 ? object.set("opacity", opacity) : object;
  };

  const auto pieces = pieces_of(entity, definition, box);
  const bool is_one_tile = pieces.size() == 1;
  const int id = ids_by_node_.at(entity.node());
  tiled::Element& object =
      add_object(id, is_one_tile ? pieces[0] : box).set("type", entity["__identifier"].text());
  usual_sizes_[id] = usual;
  add_fields(entity, ids_, object);
  if (!is_one_tile) {
    for (const Piece& piece : pieces) add_object(builder_->new_object_id(), piece);
  } else if (pieces[0].corner != box.corner || pieces[0].size != box.size) {
    tiled::add_property(
        object, "ldtk:box", "string",
        fmt::format("{} {} {} {}", box.corner.x, box.corner.y, size.width, size.height));
  }
}

tiled::Element Entities::object_layer(Value layer) {
  tiled::Element objects{"objectgroup"};
  objects.set("name", layer["__identifier"].text()).set("draworder", "index");
  for (const Value entity : layer["entityInstances"].items()) add(entity, objects);
  return objects;
}

void Entities::mark(tiled::Document& document) const {
  for (tiled::Layer& layer : document.layers) {
    for (tiled::Object& object : layer.objects) {
      const auto usual = usual_sizes_.find(object.id);
      if (usual != usual_sizes_.end()) object.entity_size = usual->second;
    }
  }
}

}  // namespace edkit::ldtk
