#include "edkit/image/aseprite/painter.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <bit>
#include <memory>
#include <new>

#include "edkit/image/aseprite/blending.hpp"
#include "edkit/image/aseprite/limits.hpp"
#include "edkit/image/codecs.hpp"
#include "edkit/image/decode.hpp"

namespace edkit::image::aseprite {
namespace {

/// No zlib stream unpacks to more than this many times its size.
constexpr std::size_t best_ratio = 1032;

bool inflate_exactly(ByteView packed, Bytes& into) {
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater{
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor};
  if (!inflater) throw std::bad_alloc{};
  return libdeflate_zlib_decompress(inflater.get(), packed.data(), packed.size(), into.data(),
                                    into.size(), nullptr) == LIBDEFLATE_SUCCESS;
}

void blend_patch(const Patch& patch, Image& canvas, unsigned mode, int opacity) {
  const Rect area = intersection(patch.image.bounds().moved(patch.position), canvas.bounds());
  for (int y = area.y; y < area.bottom(); ++y) {
    const auto source = patch.image.row(y - patch.position.y)
                            .subspan(static_cast<std::size_t>(area.x - patch.position.x),
                                     static_cast<std::size_t>(area.width));
    blend_cel_row(mode, source, canvas.row(y).subspan(static_cast<std::size_t>(area.x)), opacity);
  }
}

void copy_tile(const PlacedTile& tile, Size size, const Image& tiles, Patch& patch) {
  const Point corner = tile.position - patch.position;
  const Rect area = intersection(Rect::at(corner, size), patch.image.bounds());
  const int top = static_cast<int>(tile.tile) * size.height;
  for (int y = area.y; y < area.bottom(); ++y) {
    for (int x = area.x; x < area.right(); ++x) {
      Point from = Point{x, y} - corner;
      if (tile.flip_x) from.x = size.width - 1 - from.x;
      if (tile.flip_y) from.y = size.height - 1 - from.y;
      if (tile.transposed) std::swap(from.x, from.y);
      if (Rect::at({}, size).contains(from)) patch.image.at(x, y) = tiles.at(from.x, top + from.y);
    }
  }
}

}  // namespace

void Painter::count(Size size) {
  check_size(static_cast<std::uint64_t>(size.width), static_cast<std::uint64_t>(size.height),
             sprite_->where);
  pixel_count_ += size.area();
  if (pixel_count_ <= limits::sprite_pixels) return;
  throw InputError(sprite_->where, "limit", "the cels add up to more than the limit of {} pixels",
                   limits::sprite_pixels);
}

Bytes Painter::unpack(const Stored& stored, std::size_t item_size) {
  count(stored.size);
  const std::size_t size = stored.size.area() * item_size;
  if (size <= stored.bytes.size() * (stored.is_compressed ? best_ratio : 1)) {
    Bytes bytes(size);
    if (!stored.is_compressed) std::ranges::copy(stored.bytes.first(size), bytes.begin());
    if (!stored.is_compressed || inflate_exactly(stored.bytes, bytes)) return bytes;
  }
  throw codecs::damaged(sprite_->where, "Aseprite", "a cel or a tileset does not fit its size");
}

Image Painter::colors_of(const Stored& stored, std::size_t palette, bool is_background) {
  const Bytes bytes = unpack(stored, sprite_->pixel_size);
  Image image{stored.size};
  const std::span<Rgba> pixels = image.pixels();
  if (sprite_->pixel_size == sizeof(Rgba)) {
    std::ranges::copy(bytes, reinterpret_cast<std::uint8_t*>(pixels.data()));
  } else if (sprite_->pixel_size == 2) {
    for (std::size_t i = 0; i < pixels.size(); ++i) {
      pixels[i] = {bytes[2 * i], bytes[2 * i], bytes[2 * i], bytes[(2 * i) + 1]};
    }
  } else {
    codecs::Palette colors{};
    std::ranges::copy(sprite_->palettes[palette], colors.begin());
    if (!is_background) colors[sprite_->transparent_index] = {};
    std::ranges::transform(bytes, pixels.begin(),
                           [&](std::uint8_t index) { return colors[index]; });
  }
  return image;
}

const Image& Painter::tileset_image(std::uint32_t tileset, std::size_t palette) {
  const auto [known, is_new] = tileset_images_.try_emplace({tileset, palette});
  if (is_new) known->second = colors_of(sprite_->tilesets.at(tileset).tiles, palette, false);
  return known->second;
}

Rect Painter::bounds_of(std::size_t frame, std::size_t layer) const {
  const Cel& cel = sprite_->frames[frame].cels.at(layer);
  const Size unit =
      cel.masks ? sprite_->tilesets.at(sprite_->layers[layer].tileset).tile : Size{1, 1};
  // Past this, a cel has left the largest canvas wherever it starts.
  const auto length = [](std::int64_t count, int side) {
    return static_cast<int>(std::min<std::int64_t>(count * side, 1 << 17));
  };
  const Size size{length(cel.content.size.width, unit.width),
                  length(cel.content.size.height, unit.height)};
  return intersection(Rect::at(cel.position, size), Rect::at({}, sprite_->size));
}

std::vector<PlacedTile> Painter::tiles_of(std::size_t frame, std::size_t layer) {
  const Cel& cel = sprite_->frames[frame].cels.at(layer);
  const Tileset& tileset = sprite_->tilesets.at(sprite_->layers[layer].tileset);
  const CellMasks& masks = *cel.masks;
  const Bytes cells = unpack(cel.content, sizeof(std::uint32_t));
  const Rect area = bounds_of(frame, layer).moved(Point{} - cel.position);
  const auto [width, height] = tileset.tile;
  std::vector<PlacedTile> tiles;
  if (area.empty() || masks.tile == 0) return tiles;
  for (int y = area.y / height; y < ceil_div(area.bottom(), height); ++y) {
    for (int x = area.x / width; x < ceil_div(area.right(), width); ++x) {
      const std::size_t index =
          Size{cel.content.size.width, y}.area() + static_cast<std::size_t>(x);
      const std::uint32_t cell = load_le32(cells, index * sizeof cell);
      const std::uint32_t tile = (cell & masks.tile) >> std::countr_zero(masks.tile);
      if (tile >= tileset.count || (tile == 0 && tileset.first_is_empty)) continue;
      tiles.push_back({tile, cel.position + Point{x * width, y * height},
                       (cell & masks.transpose) != 0, (cell & masks.flip_x) != 0,
                       (cell & masks.flip_y) != 0});
    }
  }
  return tiles;
}

Patch Painter::paint(std::size_t frame, std::size_t layer) {
  const Cel& cel = sprite_->frames[frame].cels.at(layer);
  const Layer& owner = sprite_->layers[layer];
  const std::size_t palette = sprite_->frames[frame].palette;
  if (!cel.masks) return {colors_of(cel.content, palette, owner.is_background), cel.position};

  const Rect area = bounds_of(frame, layer);
  count(area.size());
  Patch patch{Image{area.size()}, area.origin()};
  const Size size = sprite_->tilesets.at(owner.tileset).tile;
  for (const PlacedTile& tile : tiles_of(frame, layer)) {
    copy_tile(tile, size, tileset_image(owner.tileset, palette), patch);
  }
  return patch;
}

Image Painter::flatten_group(std::size_t frame, const std::vector<bool>& shown,
                             std::optional<std::size_t> group) {
  const auto& cels = sprite_->frames[frame].cels;
  // A z-index moves a cel past that many layers, and decides a tie.
  std::map<std::pair<std::int64_t, int>, std::size_t> in_order;
  for (std::size_t number = group ? *group + 1 : 0; number < sprite_->layers.size(); ++number) {
    const Layer& layer = sprite_->layers[number];
    if (layer.parent < group) break;
    if (sprite_->composites_groups && layer.parent != group) continue;
    const bool is_group = layer.kind == LayerKind::group;
    if (is_group ? !sprite_->composites_groups : !shown[number] || !cels.contains(number)) continue;
    const int z_index = is_group ? 0 : cels.at(number).z_index;
    in_order[{static_cast<std::int64_t>(number) + z_index, z_index}] = number;
  }
  if (group && in_order.empty()) return {};

  count(sprite_->size);
  Image canvas{sprite_->size};
  for (const auto& [order, number] : in_order) {
    const Layer& layer = sprite_->layers[number];
    if (layer.kind == LayerKind::group) {
      blend_patch({flatten_group(frame, shown, number)}, canvas, layer.mode, layer.opacity);
    } else {
      blend_patch(paint(frame, number), canvas, layer.mode,
                  scaled(cels.at(number).opacity, layer.opacity));
    }
  }
  return canvas;
}

Image Painter::flatten(std::size_t frame, const std::vector<bool>& shown) {
  return flatten_group(frame, shown, std::nullopt);
}

Size sheet_size(ByteView bytes, const Location& where) {
  return read_sprite(bytes, where).size;
}

Image decode_sheet(ByteView bytes, const Location& where) {
  const Sprite sprite = read_sprite(bytes, where);
  return Painter{sprite}.flatten(0, sprite.visible_layers());
}

}  // namespace edkit::image::aseprite
