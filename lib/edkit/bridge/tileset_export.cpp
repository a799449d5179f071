#include <algorithm>

#include "edkit/base/limits.hpp"
#include "edkit/bridge/export.hpp"
#include "edkit/bridge/notes.hpp"
#include "edkit/image/decode.hpp"
#include "edkit/render/render.hpp"
#include "edkit/scene/project/layout.hpp"
#include "edkit/ship/writing.hpp"
#include "edkit/tiled/foreign/map_builder.hpp"
#include "edkit/tiled/paths.hpp"

namespace edkit::bridge {
namespace {

using image::Rect;
using image::Size;
using scene::Bitmap;

Rect whole(const Bitmap& bitmap) {
  return Rect::at({}, bitmap.size);
}

/// Empty unless the rectangle is a whole frame of the bitmap.
std::optional<std::uint32_t> tile_at(const Bitmap& bitmap, Rect rect) {
  if (rect.bottom() > bitmap.size.height) return std::nullopt;
  return scene::frame_number(bitmap.size.width, rect);
}

Cut& cut_of(const Bitmap& bitmap, Size tile, Rect region, Export& out) {
  Cut*& known = out.known_cuts[{bitmap.slot, tile.width, tile.height, region.x, region.y,
                                region.width, region.height}];
  if (known != nullptr) return *known;
  known = &out.cuts.emplace_back(Cut{&bitmap, tile, region, out.next_gid});
  out.next_gid += static_cast<tiled::Gid>(known->layout().area());
  check_limit(out.next_gid, limits::tiled_gid, out.scene.locate(bitmap.image.named_at),
              "cutting '{}' into tiles of {} x {} passes the limit of {} tiles", bitmap.name,
              tile.width, tile.height);
  return *known;
}

std::string path_from_map(const Path& file, const Export& out) {
  return tiled::reference_to(file, out.target ? out.target->path : Path{out.scene.file},
                             out.images.files());
}

tiled::Element image_for(const Cut& cut, const Export& out) {
  const Bitmap& bitmap = *cut.bitmap;
  if (cut.region == whole(bitmap))
    return tiled::named_image(path_from_map(bitmap.image.file, out), bitmap.size);
  const auto [x, y, width, height] = cut.region;
  image::Image part{image::check_size(static_cast<unsigned>(width), static_cast<unsigned>(height),
                                      out.scene.locate(bitmap.image.named_at))};
  part.draw(*scene::open_bitmap(bitmap, out.images)->whole(), cut.region, {});
  if (!out.target) return tiled::embedded_image(std::move(part));
  const Path path = ship::images_folder(out.target->path) /
                    fmt::format("{}-{}-{}x{}-at-{}-{}.png", bitmap.slot,
                                Path{bitmap.name}.stem().string(), width, height, x, y);
  out.images.files().outputs().write(out.target->companion(path), render::encode_png(part));
  return tiled::named_image(path_from_map(path, out), part.size());
}

tiled::Element tileset_for(const Cut& cut, const Export& out) {
  const Bitmap& bitmap = *cut.bitmap;
  const auto [x, y, width, height] = cut.region;
  tiled::Element tileset{"tileset"};
  tileset.set("firstgid", cut.first_gid)
      .set("name", fmt::format("{} {}x{}", Path{bitmap.name}.stem().string(), cut.tile.width,
                               cut.tile.height))
      .set("tilewidth", cut.tile.width)
      .set("tileheight", cut.tile.height)
      .set("tilecount", cut.layout().area())
      .set("columns", cut.layout().width);
  const NoteWriter notes{tileset};
  notes.text("bitmap", bitmap.name);
  if (cut.region != whole(bitmap)) notes.integers("region", {x, y, width, height});
  tileset.children.push_back(image_for(cut, out));

  std::map<std::uint32_t, std::string> described = cut.classes;
  const std::size_t attributed =
      cut.serves_layer ? std::min(bitmap.attributes.size(), cut.layout().area()) : 0;
  for (std::uint32_t id = 0; id < attributed; ++id) {
    if (bitmap.attributes[id] != 0) described.try_emplace(id);
  }
  for (const auto& [id, prefab] : described) {
    tiled::Element& tile = tileset.add("tile").set("id", id);
    if (!prefab.empty()) tile.set("type", prefab);
    if (id < attributed && bitmap.attributes[id] != 0)
      NoteWriter{tile}.integer("attributes", static_cast<std::int32_t>(bitmap.attributes[id]));
  }
  return tileset;
}

void note_bitmap(const Bitmap& bitmap, const NoteWriter& map_notes, const Export& out) {
  std::vector<std::int64_t> slots;
  for (const Bitmap& each : out.scene.bitmaps) {
    if (out.scene.find_bitmap(each.name) == &bitmap) slots.push_back(each.slot);
  }
  // Tile properties hold the attributes of the tiles that a layer's tileset has.
  std::size_t held = 0;
  for (const Cut& cut : out.cuts) {
    if (cut.bitmap == &bitmap && cut.serves_layer) held = std::max(held, cut.layout().area());
  }
  std::vector<std::int64_t> attributes;
  for (std::size_t id = held; id < bitmap.attributes.size(); ++id) {
    if (bitmap.attributes[id] == 0) continue;
    attributes.insert(attributes.end(), {static_cast<std::int64_t>(id), bitmap.attributes[id]});
  }

  tiled::Element record;
  const NoteWriter notes{record};
  notes.integers("slots", slots);
  if (bitmap.is_explicit) notes.flag("explicit", true);
  if (bitmap.image.path != scene::bitmap_path(bitmap.name)) notes.text("path", bitmap.image.path);
  if (!attributes.empty()) notes.integers("attributes", attributes);
  map_notes.record("bitmap:" + bitmap.name, record);
  map_notes.text("file:" + bitmap.name, path_from_map(bitmap.image.file, out), "file");
}

}  // namespace

tiled::Gid gid_for_layer(const Bitmap& bitmap, Size tile, std::uint32_t last_tile, Export& out) {
  Rect region = whole(bitmap);
  // Tiled passes over a partial last row, so a layer that uses it needs a padded image.
  if (last_tile >= Cut{.tile = tile, .region = region}.layout().area()) {
    region.height = image::ceil_div(region.height, tile.height) * tile.height;
  }
  Cut& cut = cut_of(bitmap, tile, region, out);
  cut.serves_layer = true;
  return cut.first_gid;
}

tiled::Gid gid_for_sprite(const Bitmap& bitmap, Rect rect, Export& out) {
  const auto tile = tile_at(bitmap, rect);
  return cut_of(bitmap, rect.size(), tile ? whole(bitmap) : rect, out).first_gid + tile.value_or(0);
}

void offer_tile(const scene::Prefab& prefab, const Bitmap& bitmap, Export& out) {
  if (const auto tile = tile_at(bitmap, prefab.rect))
    cut_of(bitmap, prefab.rect.size(), whole(bitmap), out).classes.emplace(*tile, prefab.name);
}

void add_tilesets(const Export& out, tiled::Element& map) {
  for (const Cut& cut : out.cuts) map.children.push_back(tileset_for(cut, out));
  for (const Bitmap& bitmap : out.scene.bitmaps) {
    if (out.scene.find_bitmap(bitmap.name) == &bitmap) note_bitmap(bitmap, {map}, out);
  }
}

}  // namespace edkit::bridge
