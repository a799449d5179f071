#include <algorithm>

#include "edkit/base/limits.hpp"
#include "edkit/bridge/export.hpp"
#include "edkit/image/decode.hpp"
#include "edkit/render/render.hpp"
#include "edkit/scene/assets.hpp"
#include "edkit/scene/project/layout.hpp"
#include "edkit/ship/writing.hpp"
#include "edkit/tiled/paths.hpp"
#include "edkit/tiled/syntax/cell_data.hpp"

namespace edkit::bridge {

using image::Rect;
using image::Size;
using scene::Bitmap;

TilesetExport::TilesetExport(const scene::Scene& scene, Destination map, MadeImages made,
                             image::ImageCache& images)
    : scene_(&scene), map_(std::move(map)), made_(made), images_(&images) {}

std::uint32_t TilesetExport::Cut::tile_at(image::Point corner) const {
  const auto [x, y] = corner - region.origin();
  return static_cast<std::uint32_t>((y / tile.height * layout().width) + (x / tile.width));
}

Rect TilesetExport::whole(const Bitmap& bitmap) {
  if (bitmap.image.contents) return scene::read_bitmap(bitmap, *images_)->bounds();
  return Rect::at({}, images_->size(bitmap.image.file, bitmap.image.named_at));
}

bool TilesetExport::is_frame(const Bitmap& bitmap, Rect rect) {
  const Rect sheet = whole(bitmap);
  return scene::frame_number(sheet.width, rect) && rect.bottom() <= sheet.height;
}

TilesetExport::Cut& TilesetExport::cut(const Bitmap& bitmap, Size tile, Rect region) {
  Cut*& known = index_[{bitmap.slot, tile.width, tile.height, region.x, region.y, region.width,
                        region.height}];
  if (known != nullptr) return *known;
  known = &cuts_.emplace_back(Cut{&bitmap, tile, region, next_gid_});
  next_gid_ += static_cast<tiled::Gid>(known->layout().area());
  if (next_gid_ > limits::tiled_gid) {
    throw InputError(scene_->locate(bitmap.image.named_at), "limit",
                     "cutting '{}' into tiles of {} x {} passes the limit of {} tiles", bitmap.name,
                     tile.width, tile.height, limits::tiled_gid);
  }
  return *known;
}

std::uint32_t TilesetExport::tile_count(const Bitmap& bitmap, Size tile) {
  return static_cast<std::uint32_t>(scene::frame_count(whole(bitmap).size(), tile));
}

tiled::Gid TilesetExport::for_layer(const Bitmap& bitmap, Size tile, std::uint32_t last_tile) {
  Rect region = whole(bitmap);
  // Tiled passes over a partial last row, so a layer that uses it needs a padded image.
  if (last_tile >= Cut{.tile = tile, .region = region}.layout().area()) {
    region.height = image::ceil_div(region.height, tile.height) * tile.height;
  }
  Cut& found = cut(bitmap, tile, region);
  found.serves_layer = true;
  return found.first_gid;
}

tiled::Gid TilesetExport::for_sprite(const Bitmap& bitmap, Rect rect) {
  const Cut& found = cut(bitmap, rect.size(), is_frame(bitmap, rect) ? whole(bitmap) : rect);
  return found.first_gid + found.tile_at(rect.origin());
}

void TilesetExport::offer(const scene::Prefab& prefab, const Bitmap& bitmap) {
  if (!is_frame(bitmap, prefab.rect)) return;
  Cut& found = cut(bitmap, prefab.rect.size(), whole(bitmap));
  found.classes.emplace(found.tile_at(prefab.rect.origin()), prefab.name);
}

tiled::Element TilesetExport::image_in(const Path& file) const {
  tiled::Element image{"image"};
  image.set("source", tiled::reference_to(file, map_.path, images_->files()));
  return image;
}

tiled::Element TilesetExport::made_image(const Bitmap& bitmap, const std::string& ending,
                                         ByteView bytes) {
  if (made_ == MadeImages::embedded) {
    tiled::Element image{"image"};
    image.set("format", ending.substr(ending.rfind('.') + 1));
    image.add("data").set("encoding", "base64").text = tiled::encode_base64(bytes);
    return image;
  }
  const Path path = ship::images_folder(map_.path) /
                    fmt::format("{}-{}{}", bitmap.slot, Path{bitmap.name}.stem().string(), ending);
  images_->files().outputs().write(map_.companion(path), bytes);
  return image_in(path);
}

tiled::Element TilesetExport::image_of(const Bitmap& bitmap) {
  if (!bitmap.image.contents) return image_in(bitmap.image.file);
  return made_image(bitmap, Path{bitmap.name}.extension().string(), *bitmap.image.contents);
}

tiled::Element TilesetExport::image_for(const Cut& cut) {
  const auto [x, y, width, height] = cut.region;
  if (cut.region == whole(*cut.bitmap)) return image_of(*cut.bitmap);
  image::Image part{image::check_size(static_cast<unsigned>(width), static_cast<unsigned>(height),
                                      scene_->locate(cut.bitmap->image.named_at))};
  part.draw(*scene::read_bitmap(*cut.bitmap, *images_), cut.region, {});
  return made_image(*cut.bitmap, fmt::format("-{}x{}-at-{}-{}.png", width, height, x, y),
                    render::encode_png(part));
}

tiled::Element TilesetExport::tileset_for(const Cut& cut) {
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
  NoteWriter notes;
  notes.text("bitmap", bitmap.name);
  if (cut.region != whole(bitmap)) notes.integers("region", {x, y, width, height});
  notes.attach_to(tileset);
  tileset.children.emplace_back(image_for(cut)).set("width", width).set("height", height);

  std::map<std::uint32_t, std::string> described = cut.classes;
  const std::size_t attributed =
      cut.serves_layer ? std::min(bitmap.attributes.size(), cut.layout().area()) : 0;
  for (std::uint32_t id = 0; id < attributed; ++id) {
    if (bitmap.attributes[id] != 0) described.try_emplace(id);
  }
  for (const auto& [id, prefab] : described) {
    tiled::Element& tile = tileset.add("tile").set("id", id);
    if (!prefab.empty()) tile.set("type", prefab);
    if (id >= attributed || bitmap.attributes[id] == 0) continue;
    NoteWriter flags;
    flags.integer("attributes", static_cast<std::int32_t>(bitmap.attributes[id]));
    flags.attach_to(tile);
  }
  return tileset;
}

void TilesetExport::note_bitmap(const Bitmap& bitmap, NoteWriter& notes) {
  std::vector<std::int64_t> slots;
  for (const Bitmap& each : scene_->bitmaps) {
    if (scene_->find_bitmap(each.name) == &bitmap) slots.push_back(each.slot);
  }
  // Tile properties hold the attributes of the tiles that a layer's tileset has.
  std::size_t held = 0;
  for (const Cut& cut : cuts_) {
    if (cut.bitmap == &bitmap && cut.serves_layer) held = std::max(held, cut.layout().area());
  }
  std::vector<std::int64_t> attributes;
  for (std::size_t id = held; id < bitmap.attributes.size(); ++id) {
    if (bitmap.attributes[id] == 0) continue;
    attributes.insert(attributes.end(), {static_cast<std::int64_t>(id), bitmap.attributes[id]});
  }

  NoteWriter record;
  record.integers("slots", slots);
  if (bitmap.is_explicit) record.flag("explicit", true);
  if (bitmap.image.path != scene::bitmap_path(bitmap.name)) record.text("path", bitmap.image.path);
  if (!attributes.empty()) record.integers("attributes", attributes);
  notes.text("bitmap:" + bitmap.name, record.as_lines());
  if (!bitmap.image.exists()) return;
  const std::string file{image_of(bitmap).get("source")};
  if (!file.empty()) notes.file("file:" + bitmap.name, file);
}

void TilesetExport::finish(tiled::Element& map, NoteWriter& notes) {
  for (const Cut& cut : cuts_) map.children.push_back(tileset_for(cut));
  for (const Bitmap& bitmap : scene_->bitmaps) {
    if (scene_->find_bitmap(bitmap.name) == &bitmap) note_bitmap(bitmap, notes);
  }
}

}  // namespace edkit::bridge
