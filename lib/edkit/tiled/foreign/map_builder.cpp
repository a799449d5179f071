#include "edkit/tiled/foreign/map_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "edkit/base/limits.hpp"
#include "edkit/base/text.hpp"
#include "edkit/image/decode.hpp"
#include "edkit/tiled/foreign/limits.hpp"
#include "edkit/tiled/paths.hpp"

namespace edkit::tiled {
namespace {

using image::Point;
using image::Rect;
using image::Size;

/// The gids that are set aside for a collection, whose tiles come one by one.
constexpr std::uint32_t collection_capacity = 1000;

/// Whether Tiled may widen the picture for the layer.
bool can_reach_out(const Element& layer) {
  return layer.name == "imagelayer" ||
         (layer.name != "objectgroup" && layer.find("offsetx") != nullptr) ||
         (layer.name == "group" && std::ranges::any_of(layer.children, can_reach_out));
}

/// Gives each layer an id, and each part without a place its parent's place.
void complete(Element& element, int& next_layer_id) {
  if (is_layer(element.name)) {
    element.attributes.insert(element.attributes.begin(), {"id", std::to_string(next_layer_id++)});
  }
  for (Attribute& attribute : element.attributes) {
    if (!attribute.at) attribute.at = element.at;
  }
  for (Element& child : element.children) {
    if (!child.at) child.at = element.at;
    complete(child, next_layer_id);
  }
}

std::size_t index_in(Size cells, int x, int y) {
  return Size{cells.width, y}.area() + static_cast<std::size_t>(x);
}

/// The column and row of the sheet's tile that holds the corner of `source`.
Point place_in(const TileSheet& sheet, Rect source) {
  return {(source.x - sheet.margin) / (sheet.tile.width + sheet.spacing),
          (source.y - sheet.margin) / (sheet.tile.height + sheet.spacing)};
}

/// The pixels of the tile at a column and a row, even if the sheet ends inside the tile.
Rect square_at(const TileSheet& sheet, Point place) {
  return Rect::at({sheet.margin + (place.x * (sheet.tile.width + sheet.spacing)),
                   sheet.margin + (place.y * (sheet.tile.height + sheet.spacing))},
                  sheet.tile);
}

Element tileset_element(const TileSheet& sheet, Gid first_gid, Point offset, bool is_collection) {
  std::string name = sheet.name + (is_collection ? " parts" : "");
  if (offset != Point{}) name += fmt::format(" at {},{}", offset.x, offset.y);
  Element element{"tileset", sheet.at};
  element.set("firstgid", first_gid)
      .set("name", name)
      .set("tilewidth", sheet.tile.width)
      .set("tileheight", sheet.tile.height);
  if (offset != Point{}) element.add("tileoffset").set("x", offset.x).set("y", offset.y);
  if (is_collection) return std::move(element.set("columns", 0));
  if (sheet.spacing != 0) element.set("spacing", sheet.spacing);
  if (sheet.margin != 0) element.set("margin", sheet.margin);
  element.set("columns", sheet.layout().width).children.push_back(sheet.image);
  return element;
}

/// Where the box is outside the map, the nearest cells count.
Rect cells_under(Rect box, Size cell, Size cells) {
  const auto column = [&](int x) { return std::clamp(x / cell.width, 0, cells.width - 1); };
  const auto row = [&](int y) { return std::clamp(y / cell.height, 0, cells.height - 1); };
  return Rect::from_edges(column(box.x), row(box.y), column(box.right() - 1) + 1,
                          row(box.bottom() - 1) + 1);
}

/// Puts a tile on the stacks of the cells in `area`, and returns how many tiles lie below it.
std::uint32_t stack_on(Rect area, Size cells, std::vector<std::uint32_t>& heights) {
  const auto row = [&](int y) {
    return std::span{heights}.subspan(index_in(cells, area.x, y),
                                      static_cast<std::size_t>(area.width));
  };
  std::uint32_t below = 0;
  for (int y = area.y; y < area.bottom(); ++y) below = std::max(below, std::ranges::max(row(y)));
  for (int y = area.y; y < area.bottom(); ++y) std::ranges::fill(row(y), below + 1);
  return below;
}

}  // namespace

Element named_image(std::string_view path, Size size, Span at) {
  Element element{"image", at};
  element.set("source", path);
  if (!size.empty()) element.set("width", size.width).set("height", size.height);
  return element;
}

Element& add_property(Element& owner, std::string_view name, std::string_view type,
                      std::string_view value) {
  if (owner.child("properties") == nullptr) {
    owner.children.insert(owner.children.begin(), Element{"properties"});
  }
  Element& property = owner.child("properties")->add("property").set("name", name);
  if (type != "string") property.set("type", type);
  return type == "class" || type == "list" ? property : property.set("value", value);
}

std::optional<std::uint32_t> TileSheet::tile_at(Rect source) const {
  const Size whole = layout();
  const Point place = place_in(*this, source);
  if (!Rect::at({}, whole).contains(place) || whole.area() > limits::tiled_gid) return std::nullopt;
  const auto id = static_cast<std::uint32_t>(index_in(whole, place.x, place.y));
  return rect_of(id) == source ? std::optional{id} : std::nullopt;
}

MapBuilder::MapBuilder(Size size, Size cell, Span at)
    : root_{"map", at},
      size_(size),
      cell_(cell),
      cells_{image::ceil_div(size.width, cell.width), image::ceil_div(size.height, cell.height)} {
  // Callers allocate a layer before `tile_layer` can count it.
  check_room_for(cells_.area());
  root_.set("version", "1.10")
      .set("orientation", "orthogonal")
      .set("renderorder", "right-down")
      .set("width", cells_.width)
      .set("height", cells_.height)
      .set("tilewidth", cell.width)
      .set("tileheight", cell.height)
      .set("infinite", 0);
}

MapBuilder::MapBuilder(Size size, Size cell, const std::shared_ptr<const Source>& source)
    : MapBuilder(size, cell, source->span(0, 0)) {
  source_ = source;
}

MapBuilder::MapBuilder(Size size, Size cell, std::string file)
    : MapBuilder(size, cell, std::make_shared<const Source>(std::move(file), "")) {}

void MapBuilder::count_pixels(Size picture) {
  image::check_size(static_cast<std::uint64_t>(picture.width),
                    static_cast<std::uint64_t>(picture.height), root_.at);
  pixel_count_ += picture.area();
  if (pixel_count_ <= limits::made_pixels) return;
  throw InputError(root_.at, "limit", "the map's own images pass the limit of {} pixels",
                   limits::made_pixels);
}

void MapBuilder::check_room_for(std::uint64_t cells) const {
  if (cell_count_ + cells <= limits::built_cells) return;
  throw InputError(root_.at, "limit", "layers of {} x {} add up to more than the limit of {} cells",
                   cells_.width, cells_.height, limits::built_cells);
}

void MapBuilder::lose(std::string message, const Location& where) {
  losses_.push_back({where.file.empty() ? Location{root_.at} : where, std::move(message)});
}

std::size_t MapBuilder::add_sheet(TileSheet sheet) {
  const int columns =
      std::max(1, sheet.described_columns != 0 ? sheet.described_columns : sheet.layout().width);
  for (Element& tile : std::exchange(sheet.described, {})) {
    const auto id = static_cast<int>(parse_integer(tile.get("id")).value_or(0));
    descriptions_[{sheets_.size(), id / columns, id % columns}] = std::move(tile);
  }
  sheets_.push_back(std::move(sheet));
  return sheets_.size() - 1;
}

Element MapBuilder::description(std::size_t sheet, Rect source, std::uint32_t id) {
  const Point place = place_in(sheets_[sheet], source);
  const auto found = descriptions_.find({sheet, place.y, place.x});
  const bool is_described =
      found != descriptions_.end() && square_at(sheets_[sheet], place).encloses(source);
  Element tile = is_described ? found->second : Element{"tile"};
  tile.replace("id", std::to_string(id));
  described_bytes_ += is_described ? memory_of(tile) : 0;
  if (described_bytes_ <= limits::described_bytes) return tile;
  throw InputError(root_.at, "limit", "the properties of the tiles pass the limit of {} MiB",
                   limits::described_bytes / limits::mebibyte);
}

MapBuilder::Tileset& MapBuilder::tileset_for(Kind kind, std::size_t sheet, Point offset) {
  const bool is_collection = kind == Kind::collection;
  const auto [place, is_new] = places_.try_emplace({kind, sheet, offset.x, offset.y});
  if (!is_new && (!is_collection || tilesets_[place->second].count < collection_capacity))
    return tilesets_[place->second];

  const TileSheet& source = sheets_[sheet];
  const Size layout = is_collection ? Size{} : source.layout();
  const std::uint64_t gids = is_collection ? collection_capacity : layout.area();
  if (tilesets_.size() == limits::built_tilesets || next_gid_ + gids > limits::tiled_gid) {
    throw InputError(root_.at, "limit",
                     "the map needs more than the limit of {} tilesets or {} tiles",
                     limits::built_tilesets, limits::tiled_gid);
  }
  Element element = tileset_element(source, next_gid_, offset, is_collection);
  for (auto each = descriptions_.lower_bound({sheet, 0, 0});
       kind == Kind::all && each != descriptions_.lower_bound({sheet, layout.height, 0}); ++each) {
    const Rect square = square_at(source, {std::get<2>(each->first), std::get<1>(each->first)});
    if (const auto id = source.tile_at(square))
      element.children.push_back(description(sheet, square, *id));
  }
  place->second = tilesets_.size();
  tilesets_.push_back({std::move(element), next_gid_, static_cast<std::uint32_t>(layout.area())});
  next_gid_ += static_cast<Gid>(gids);
  return tilesets_.back();
}

Gid MapBuilder::first_gid(std::size_t sheet, Point offset) {
  return tileset_for(Kind::all, sheet, offset).first_gid;
}

Gid MapBuilder::gid_of(std::size_t sheet, Rect source, Point offset) {
  const auto whole = sheets_[sheet].tile_at(source);
  if (whole && offset == Point{}) return first_gid(sheet) + *whole;
  Gid& gid = parts_[{static_cast<int>(sheet), source.x, source.y, source.width, source.height,
                     offset.x, offset.y}];
  if (gid != 0) return gid;
  // A sheet can have hundreds of offsets, so their tilesets describe only the placed tiles.
  Tileset& tileset = tileset_for(whole ? Kind::placed : Kind::collection, sheet, offset);
  const std::uint32_t id = whole ? *whole : tileset.count++;
  Element tile = description(sheet, source, id);
  if (!whole) {
    tile.remove_children("animation");  // its frames are tiles of the sheet's tileset
    tile.set("x", source.x)
        .set("y", source.y)
        .set("width", source.width)
        .set("height", source.height);
    tile.children.push_back(sheets_[sheet].image);
  }
  if (tile.attributes.size() > 1 || !tile.children.empty())
    tileset.element.children.push_back(std::move(tile));
  gid = tileset.first_gid + id;
  return gid;
}

Element MapBuilder::tile_layer(std::string_view name, std::vector<Gid> gids) {
  check_room_for(gids.size());
  cell_count_ += gids.size();
  Element layer{"layer"};
  layer.set("name", name).set("width", cells_.width).set("height", cells_.height);
  store_cells(layer.add("data").set("encoding", "csv"), cells_, std::move(gids));
  return layer;
}

Element MapBuilder::layer_of(std::string_view name, std::span<const PlacedTile> tiles) {
  // By the number of tiles below, and by opacity.
  std::map<std::pair<std::uint32_t, double>, std::vector<Gid>> planes;
  std::vector<std::uint32_t> heights(cells_.area());
  for (const PlacedTile& tile : tiles) {
    const Rect box = Rect::at(tile.position, tile.source.size());
    const Rect touched = cells_under(box, cell_, cells_);
    std::vector<Gid>& plane = planes[{stack_on(touched, cells_, heights), tile.opacity}];
    check_room_for(std::uint64_t{planes.size()} * cells_.area());
    plane.resize(cells_.area());
    // A tile stands on the bottom-left corner of its cell, and its tileset's offset moves it on.
    const Point offset{box.x - (touched.x * cell_.width),
                       box.bottom() - (touched.bottom() * cell_.height)};
    plane[index_in(cells_, touched.x, touched.bottom() - 1)] =
        gid_of(tile.sheet, tile.source, offset) | gid_flags(tile.flips);
  }

  if (planes.empty()) return tile_layer(name, std::vector<Gid>(cells_.area()));
  if (planes.size() == 1 && planes.begin()->first.second == 1) {
    return tile_layer(name, std::move(planes.begin()->second));
  }
  Element group{"group"};
  group.set("name", name);
  for (auto& [key, gids] : planes) {
    Element layer =
        tile_layer(fmt::format("{} {}", name, group.children.size() + 1), std::move(gids));
    if (key.second != 1) layer.set("opacity", key.second);
    group.children.push_back(std::move(layer));
  }
  return group;
}

Element MapBuilder::tree(std::vector<Element> layers) && {
  for (Tileset& tileset : tilesets_) {
    root_.children.push_back(std::move(tileset.element.set("tilecount", tileset.count)));
  }
  std::ranges::move(layers, std::back_inserter(root_.children));
  int next_layer_id = 1;
  complete(root_, next_layer_id);
  return std::move(root_.set("nextlayerid", next_layer_id).set("nextobjectid", next_object_id_));
}

tiled::Document MapBuilder::document(std::vector<Element> layers, std::string_view name,
                                     const Path& file, const ForeignContext& context,
                                     Diagnostics& diagnostics) && {
  // With these, a scene gets the right name and size, even by way of a Tiled file.
  const Size size = size_;
  if (!name.empty()) add_property(root_, "edkit:name", "string", name);
  if (size.width % cell_.width != 0 || size.height % cell_.height != 0 ||
      std::ranges::any_of(layers, can_reach_out)) {
    add_property(root_, size_property, "string", fmt::format("{} {}", size.width, size.height));
  }
  std::vector<Loss> losses = std::move(losses_);
  Element root = std::move(*this).tree(std::move(layers));
  Files& files = context.files();
  if (context.options.follow_references) correct_case(root, file, files, diagnostics);
  Document read = read_tree(std::move(root), file, files, diagnostics, context.options);
  read.exact_size = size;
  read.losses = std::move(losses);
  if (source_) read.sources.push_back(source_);
  return read;
}

}  // namespace edkit::tiled
