#include "edkit/scene/drawing.hpp"

#include <map>
#include <tuple>

#include "edkit/image/decode.hpp"
#include "edkit/scene/assets.hpp"
#include "edkit/scene/engine.hpp"

namespace edkit::scene {
namespace {

map::Vector vector_of(FixedPair pair) {
  return {pair.x.value(), pair.y.value()};
}

std::shared_ptr<const image::Sheet> open_bitmap(const Bitmap& bitmap, image::ImageCache& images) {
  const Asset& asset = bitmap.image;
  const Location named_at =
      asset.named_at ? Location{asset.named_at} : Location::in_file(name_of(asset));
  if (asset.exists() && !asset.contents) return images.open(asset.file, named_at);
  const auto file =
      std::make_shared<image::ImageFile>(read_asset(asset, images.files()), named_at, false);
  return std::make_shared<image::Sheet>(file, Location{});
}

class MapMaker {
 public:
  MapMaker(const Scene& scene, image::ImageCache& images, map::Map& drawing)
      : scene_(&scene), images_(&images), tiles_(&drawing.tiles) {}

  map::Layer tile_layer(const Layer& layer, const Bitmap& tileset,
                        std::optional<map::StmFlips> flips, Diagnostics& diagnostics) {
    const auto [cut, is_new] =
        cuts_.try_emplace({tileset.name, layer.tile.width, layer.tile.height});
    if (is_new) {
      cut->second =
          map::cut_sheet({.encoded = sheet(tileset)}, layer.tile, map::stm_tile_count, *tiles_);
      map::set_attributes(tileset.attributes, cut->second, *tiles_);
    }
    const auto cells = read_cells(
        layer, images_->files(),
        {.flips = flips, .warn_of_lost_flips = !flips, .tiles = cut->second}, diagnostics);
    return {.name = Path{layer.map.path}.stem().string(),
            .content = map::TileLayer{.grid = {.cell = layer.tile}, .cells = cells},
            .number = layer.index,
            .parallax = vector_of(layer.parallax)};
  }

  map::Layer object_layer() {
    map::SpriteLayer content;
    for (const Object& object : scene_->objects) {
      const Bitmap* bitmap = scene_->find_bitmap(object.bitmap);
      if (bitmap != nullptr) content.sprites.push_back(sprite(object, *bitmap));
    }
    return {.name = "objects", .content = std::move(content), .number = engine::layers};
  }

 private:
  const std::shared_ptr<const image::Sheet>& sheet(const Bitmap& bitmap) {
    auto& found = sheets_[&bitmap];
    if (!found) found = open_bitmap(bitmap, *images_);
    return found;
  }

  map::Sprite sprite(const Object& object, const Bitmap& bitmap) {
    const image::Rect rect = object.rect;
    const auto [frame, is_new] =
        frames_.try_emplace({&bitmap, rect.x, rect.y, rect.width, rect.height},
                            static_cast<std::uint32_t>(tiles_->size()));
    if (is_new) tiles_->push_back({.source = rect, .encoded = sheet(bitmap)});

    map::Sprite placed = place_object(object);
    placed.cell = map::Cell{frame->second, object.flip};
    placed.name = object.prefab;
    return placed;
  }

  const Scene* scene_;
  image::ImageCache* images_;
  std::vector<map::Tile>* tiles_;
  std::map<const Bitmap*, std::shared_ptr<const image::Sheet>> sheets_;
  std::map<std::tuple<std::string, int, int>, map::TileRange> cuts_;
  std::map<std::tuple<const Bitmap*, int, int, int, int>, std::uint32_t> frames_;
};

}  // namespace

map::Sprite place_object(const Fields& object) {
  map::Sprite placed;
  placed.position.x = object.position.x.floor();
  placed.position.y = object.position.y.floor();
  if (const Transform& transform = object.transform; transform.on) {
    const map::Vector centre{object.rect.width / 2.0, object.rect.height / 2.0};
    placed.position = placed.position + centre + vector_of(transform.offset);
    placed.pivot = centre + vector_of(transform.origin);
    placed.scale = vector_of(transform.scale);
    placed.angle = transform.angle.value();
  }
  return placed;
}

map::Map to_map(const Scene& scene, image::ImageCache& images, Diagnostics& diagnostics,
                std::optional<map::StmFlips> flips) {
  std::uint64_t pixels = 0;
  for (const Bitmap& bitmap : scene.bitmaps) pixels += bitmap.size.area();
  image::check_total_size(pixels, scene.locate(scene.defined_at));

  map::Map drawing{.name = scene.file, .bounds = image::Rect::at({}, scene.size)};
  if (!scene.layers.empty()) drawing.grid.cell = scene.layers.front().tile;
  MapMaker maker{scene, images, drawing};
  for (const Layer& layer : scene.layers) {
    const Bitmap* tileset = scene.find_bitmap(layer.tileset);
    if (tileset != nullptr)
      drawing.layers.push_back(maker.tile_layer(layer, *tileset, flips, diagnostics));
  }
  drawing.layers.push_back(maker.object_layer());
  return drawing;
}

}  // namespace edkit::scene
