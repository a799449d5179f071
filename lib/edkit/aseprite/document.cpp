#include "edkit/aseprite/document.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include "edkit/base/text.hpp"
#include "edkit/image/aseprite/blending.hpp"
#include "edkit/image/aseprite/painter.hpp"
#include "edkit/image/decode.hpp"
#include "edkit/tiled/foreign/map_builder.hpp"

namespace edkit::aseprite {
namespace {

using image::Image;
using image::Rect;
using image::Size;
using image::aseprite::Cel;
using image::aseprite::Layer;
using image::aseprite::LayerKind;
using image::aseprite::Sprite;
using tiled::Element;

/// In Aseprite's order, and as Tiled spells those that it has.
constexpr std::array<std::string_view, image::aseprite::blend_mode_count> mode_names{
    "normal",     "multiply",   "screen",     "overlay",    "darken",    "lighten", "color-dodge",
    "color-burn", "hard-light", "soft-light", "difference", "exclusion", "hue",     "saturation",
    "color",      "luminosity", "add",        "subtract",   "divide"};

/// That of the first tilemap, or else the editor's.
Size grid_of(const Sprite& sprite) {
  for (const Layer& layer : sprite.layers) {
    if (layer.kind == LayerKind::tilemap && sprite.tilesets.contains(layer.tileset))
      return sprite.tilesets.at(layer.tileset).tile;
  }
  constexpr int usual = 16;
  return std::min(sprite.grid.width, sprite.grid.height) < 4 ? Size{usual, usual} : sprite.grid;
}

/// For each layer, whether one of the names calls it. A name wins over a number.
std::vector<bool> layers_called(const Sprite& sprite, const std::vector<std::string>& names) {
  std::vector<bool> called(sprite.layers.size());
  for (const std::string& name : names) {
    const auto has_it = [&](const Layer& layer) { return equal_ignoring_case(layer.name, name); };
    const bool is_name = std::ranges::any_of(sprite.layers, has_it);
    for (std::size_t number = 0; number < called.size(); ++number) {
      if (is_name ? has_it(sprite.layers[number])
                  : parse_integer(name) == static_cast<std::int64_t>(number))
        called[number] = true;
    }
  }
  return called;
}

/// The layers that the renderer will draw.
std::vector<bool> chosen_layers(const Sprite& sprite, const render::Options& options) {
  std::vector<bool> hidden = layers_called(sprite, options.hide_layers);
  std::vector<bool> shown = layers_called(sprite, options.show_layers);
  for (std::size_t number = 0; number < shown.size(); ++number) {
    const Layer& layer = sprite.layers[number];
    if (layer.parent && hidden[*layer.parent]) hidden[number] = true;
    const bool is_in_shown = layer.parent ? shown[*layer.parent] : options.show_layers.empty();
    shown[number] = !hidden[number] && (shown[number] || (layer.visible && is_in_shown));
  }
  return shown;
}

/// An element that no writer knows, and that each therefore reports as a loss.
void add_loss(Element& layer, std::string feature) {
  layer.add(std::move(feature));
}

class SpriteMap {
 public:
  SpriteMap(const Sprite& sprite, std::string file)
      : sprite_(&sprite),
        painter_(sprite),
        builder_(sprite.size, grid_of(sprite), std::move(file)) {}

  tiled::MapBuilder& builder() { return builder_; }

  std::vector<Element> drawn_layers(const render::Options& options) {
    const std::vector<bool> shown = chosen_layers(*sprite_, options);
    if (are_plain_tilemaps(shown)) {
      return nested([&](std::size_t number, Element& element) {
        if (!shown[number] || !sprite_->frames[0].cels.contains(number)) return;
        if (auto layer = tilemap_layer(number)) element = std::move(*layer);
      });
    }
    std::optional<std::size_t> topmost;
    for (std::size_t number = 0; number < shown.size(); ++number) {
      if (shown[number] && sprite_->layers[number].kind != LayerKind::group) topmost = number;
    }
    return nested([&](std::size_t number, Element& element) {
      if (number != topmost) return;
      const auto flatten = [&](std::size_t frame) { return painter_.flatten(frame, shown); };
      if (options.animate) {
        std::vector<std::size_t> frames(sprite_->frames.size());
        std::iota(frames.begin(), frames.end(), 0);
        element = animated_layer(number, Rect::at({}, sprite_->size), frames, flatten);
      } else {
        element.children.push_back(tiled::embedded_image(flatten(sprite_->frame_at(options.time))));
      }
    });
  }

  std::vector<Element> separate_layers() {
    return nested([&](std::size_t number, Element& element) {
      const Layer& layer = sprite_->layers[number];
      if (layer.kind != LayerKind::group) element = layer_of_cels(number);
      if (layer.opacity != 255) element.set("opacity", layer.opacity / 255.0);
      if (!image::aseprite::shared_mode(layer.mode)) {
        add_loss(element, fmt::format("blend mode {}", mode_names[layer.mode]));
      } else if (layer.mode != 0) {
        element.set("mode", mode_names[layer.mode]);
      }
    });
  }

 private:
  /// Whether the shown layers are tiles that fill whole cells, and neither blend nor move. The
  /// renderer then gives Aseprite's pixels, far sooner than flattening a large level would.
  bool are_plain_tilemaps(const std::vector<bool>& shown) {
    const Size cell = grid_of(*sprite_);
    const auto is_on_grid = [&](int x, int y) {
      return x % cell.width == 0 && y % cell.height == 0;
    };
    const auto is_plain_layer = [](const Layer& layer) {
      return layer.mode == 0 && layer.opacity == 255;
    };
    const auto is_plain_cel = [&](const auto& entry) {
      const auto& [number, cel] = entry;
      if (!shown[number]) return true;
      const std::uint32_t tileset = sprite_->layers[number].tileset;
      return cel.masks && cel.opacity == 255 && cel.z_index == 0 &&
             is_on_grid(cel.position.x, cel.position.y) &&
             sprite_->tilesets.at(tileset).tile == cell &&
             std::ranges::all_of(
                 painter_.tileset_image(tileset, sprite_->frames[0].palette).pixels(),
                 [](image::Rgba pixel) { return pixel.a == 0 || pixel.a == 255; });
    };
    return sprite_->frames.size() == 1 && cell.width == cell.height &&
           is_on_grid(sprite_->size.width, sprite_->size.height) &&
           std::ranges::all_of(sprite_->layers, is_plain_layer) &&
           std::ranges::all_of(sprite_->frames[0].cels, is_plain_cel);
  }

  /// The layers in their groups. `fill` is given each as an empty group or image layer.
  std::vector<Element> nested(const std::function<void(std::size_t, Element&)>& fill) const {
    Element top;
    // A group gets all its members before the list that holds it grows, so a parent's pointer is
    // valid whenever it is used.
    std::vector<Element*> made;
    for (const Layer& layer : sprite_->layers) {
      Element& element = (layer.parent ? *made[*layer.parent] : top)
                             .add(layer.kind == LayerKind::group ? "group" : "imagelayer");
      fill(made.size(), element.set("name", layer.name));
      if (!layer.visible) element.set("visible", 0);
      made.push_back(&element);
    }
    return std::move(top.children);
  }

  Element layer_of_cels(std::size_t number) {
    // For each frame, the first in which the layer looks the same.
    std::vector<std::size_t> firsts;
    std::map<std::tuple<const std::uint8_t*, int, int, int, std::size_t>, std::size_t> looks;
    Rect area;
    bool has_z_index = false;
    for (const image::aseprite::Frame& frame : sprite_->frames) {
      const auto found = frame.cels.find(number);
      const Cel cel = found != frame.cels.end() ? found->second : Cel{};
      if (found != frame.cels.end())
        area = enclosing(area, painter_.bounds_of(firsts.size(), number));
      has_z_index |= cel.z_index != 0;
      const std::tuple look{cel.content.bytes.data(), cel.position.x, cel.position.y, cel.opacity,
                            frame.palette};
      firsts.push_back(looks.try_emplace(look, firsts.size()).first->second);
    }
    if (area.empty()) return builder_.layer_of(sprite_->layers[number].name, {});
    std::optional<Element> layer = looks.size() == 1 ? tilemap_layer(number) : std::nullopt;
    if (!layer) {
      layer = animated_layer(number, area, firsts,
                             [&](std::size_t frame) { return cel_image(frame, number, area); });
    }
    if (has_z_index) add_loss(*layer, "the z-index of a cel");
    return std::move(*layer);
  }

  Image cel_image(std::size_t frame, std::size_t number, Rect area) {
    Image picture{area.size()};
    const auto cel = sprite_->frames[frame].cels.find(number);
    if (cel == sprite_->frames[frame].cels.end()) return picture;
    const image::aseprite::Patch patch = painter_.paint(frame, number);
    picture.draw(patch.image, patch.image.bounds(), patch.position - area.origin());
    for (image::Rgba& pixel : picture.pixels()) {
      pixel.a = static_cast<std::uint8_t>(image::aseprite::scaled(pixel.a, cel->second.opacity));
      if (pixel.a == 0) pixel = {};
    }
    return picture;
  }

  /// A layer of one tile that covers `area`. In each frame it shows the picture of `firsts[frame]`.
  Element animated_layer(std::size_t number, Rect area, const std::vector<std::size_t>& firsts,
                         const std::function<Image(std::size_t)>& picture_of) {
    const std::string_view name = sprite_->layers[number].name;
    std::map<std::size_t, int> tiles;
    Element animation{"animation"};
    for (std::size_t frame = 0; frame < firsts.size(); ++frame) {
      const int tile =
          tiles.try_emplace(firsts[frame], static_cast<int>(tiles.size())).first->second;
      animation.add("frame")
          .set("tileid", tile)
          .set("duration", sprite_->frames[frame].milliseconds);
    }
    tiled::TileSheet sheet{
        .name = std::string{name},
        .size = image::check_size(static_cast<std::uint64_t>(area.width),
                                  tiles.size() * static_cast<std::uint64_t>(area.height),
                                  sprite_->where),
        .tile = area.size()};
    builder_.count_pixels(sheet.size);
    Image pictures{sheet.size};
    for (const auto& [frame, tile] : tiles) {
      std::ranges::copy(picture_of(frame).pixels(), &pictures.at(0, tile * area.height));
    }
    sheet.image = tiled::embedded_image(pictures);
    if (tiles.size() > 1) {
      sheet.described.push_back({"tile"});
      sheet.described.back().set("id", 0).children.push_back(std::move(animation));
    }
    const tiled::PlacedTile placed{builder_.add_sheet(std::move(sheet)), Rect::at({}, area.size()),
                                   area.origin()};
    return builder_.layer_of(name, {&placed, 1});
  }

  /// Empty unless the layer's first cel is a tilemap that Tiled can draw.
  std::optional<Element> tilemap_layer(std::size_t number) {
    const Layer& layer = sprite_->layers[number];
    const Cel& cel = sprite_->frames[0].cels.at(number);
    if (!cel.masks) return std::nullopt;
    const Size size = sprite_->tilesets.at(layer.tileset).tile;
    std::vector<tiled::PlacedTile> placed;
    for (const image::aseprite::PlacedTile& tile : painter_.tiles_of(0, number)) {
      if (tile.transposed && size.width != size.height) return std::nullopt;
      const std::size_t sheet = sheet_of(layer.tileset);
      placed.push_back({sheet, builder_.sheet(sheet).rect_of(tile.tile), tile.position,
                        (tile.transposed ? map::flip_transpose : 0) |
                            (tile.flip_x ? map::flip_horizontal : 0) |
                            (tile.flip_y ? map::flip_vertical : 0),
                        cel.opacity / 255.0});
    }
    return builder_.layer_of(layer.name, placed);
  }

  /// The file has the tiles in one column, which is no use in an editor.
  std::size_t sheet_of(std::uint32_t id) {
    const auto [known, is_new] = sheets_.try_emplace(id);
    if (!is_new) return known->second;
    constexpr int most_columns = 16;
    const image::aseprite::Tileset& tileset = sprite_->tilesets.at(id);
    const auto [width, height] = tileset.tile;
    const auto count = static_cast<int>(tileset.count);
    const int columns = std::min(count, most_columns);
    tiled::TileSheet sheet{
        .name = tileset.name.empty() ? fmt::format("tileset {}", id) : std::string{tileset.name},
        .size = {columns * width, image::ceil_div(count, columns) * height},
        .tile = tileset.tile};
    builder_.count_pixels(sheet.size);
    Image picture{sheet.size};
    const Image& column = painter_.tileset_image(id, sprite_->frames[0].palette);
    for (int tile = 0; tile < count; ++tile) {
      picture.draw(column, {0, tile * height, width, height},
                   sheet.rect_of(static_cast<std::uint32_t>(tile)).origin());
    }
    sheet.image = tiled::embedded_image(picture);
    known->second = builder_.add_sheet(std::move(sheet));
    return known->second;
  }

  const Sprite* sprite_;
  image::aseprite::Painter painter_;
  tiled::MapBuilder builder_;
  /// The builder's number for each tileset.
  std::map<std::uint32_t, std::size_t> sheets_;
};

}  // namespace

tiled::Document read_document(const Path& file, const tiled::ForeignContext& context,
                              Diagnostics& diagnostics) {
  Files& files = context.files();
  const Bytes bytes = files.read(file);
  const Sprite sprite = image::aseprite::read_sprite(bytes, Location::in_file(files.name_of(file)));
  SpriteMap map{sprite, files.name_of(file)};
  std::vector<Element> layers =
      context.drawing ? map.drawn_layers(*context.drawing) : map.separate_layers();
  return std::move(map.builder())
      .document(std::move(layers), "", files.place_of(file), context, diagnostics);
}

}  // namespace edkit::aseprite
