#include <algorithm>
#include <cmath>

#include "edkit/base/text.hpp"
#include "edkit/ldtk/level.hpp"
#include "edkit/render/render.hpp"
#include "edkit/tiled/paths.hpp"

/// Tiled neither crops nor scales an image layer, so these functions make the pictures.
namespace edkit::ldtk {
namespace {

/// Where a part of an image goes.
struct Placement {
  map::Vector crop_corner;
  map::Vector crop_size;
  map::Vector scale{1, 1};
  map::Vector corner;
};

/// For each pixel along one axis of a picture: the source's pixel under its centre, or -1.
std::vector<int> samples(int count, int source_length, const Placement& placement,
                         double map::Vector::* axis) {
  std::vector<int> pixels(static_cast<std::size_t>(count), -1);
  for (double centre = 0.5; int& pixel : pixels) {
    const double inside = (centre++ - placement.corner.*axis) / (placement.scale.*axis);
    const double place = (placement.crop_corner.*axis) + inside;
    if (inside >= 0 && inside < placement.crop_size.*axis && place >= 0 && place < source_length)
      pixel = static_cast<int>(place);
  }
  return pixels;
}

image::Image placed_image(const image::Image& source, const Placement& placement,
                          image::Size size) {
  const std::vector<int> columns = samples(size.width, source.width(), placement, &map::Vector::x);
  const std::vector<int> rows = samples(size.height, source.height(), placement, &map::Vector::y);
  image::Image picture{size};
  for (int y = 0; const int row : rows) {
    std::ranges::transform(columns, picture.row(y++).begin(), [&](int column) {
      return row >= 0 && column >= 0 ? source.at(column, row) : image::Rgba{};
    });
  }
  return picture;
}

}  // namespace

void move_layer(tiled::Element& layer, map::Vector by) {
  if (by == map::Vector{}) return;
  layer.replace("offsetx", by.x + layer.number("offsetx"));
  layer.replace("offsety", by.y + layer.number("offsety"));
}

tiled::Element background_layer(Value level, Reading& reading) {
  const Value path = level["bgRelPath"];
  const Value position = level["__bgPos"];
  const image::Size size = size_of_image(path, reading);
  tiled::Element layer{"imagelayer", path.at()};
  layer.set("name", "background").children.push_back(tiled::named_image(path.text(), size));
  if (level["bgPos"].text() == "Repeat") {
    const map::Vector pivot{level["bgPivotX"].real(0.5), level["bgPivotY"].real(0.5)};
    move_layer(layer.set("repeatx", 1).set("repeaty", 1),
               pivot * (map::extent_of(reading.size) - map::extent_of(size)));
    return layer;
  }
  if (!position) return layer;
  const Value crop = position["cropRect"];
  const Placement placement{crop.vector(),
                            {crop.item(2).real(), crop.item(3).real()},
                            position["scale"].vector(),
                            position["topLeftPx"].vector()};
  if (placement.scale.x <= 0 || placement.scale.y <= 0) position["scale"].refuse("above 0");
  const bool is_whole = placement.scale == map::Vector{1, 1} &&
                        placement.crop_corner == map::Vector{} &&
                        placement.crop_size == map::extent_of(size);
  if (is_whole || size.empty()) {
    move_layer(layer, placement.corner);
    // Without the image there are no pixels to compare, so a dump shows the placement.
    if (!is_whole) {
      tiled::add_property(
          layer, "ldtk:placement", "string",
          fmt::format("{} x {} from {}, {} scaled by {} x {}", placement.crop_size.x,
                      placement.crop_size.y, placement.crop_corner.x, placement.crop_corner.y,
                      placement.scale.x, placement.scale.y));
    }
    return layer;
  }
  reading.diagnostics.attempt([&] {
    const auto source =
        reading.context.images.get(tiled::resolve(path.text(), reading.project.file), path.at());
    reading.builder.count_pixels(reading.size);
    layer.children[0] = tiled::embedded_image(placed_image(*source, placement, reading.size));
  });
  return layer;
}

void scale_layers(const tiled::Document& document, map::Map& map, Diagnostics& diagnostics) {
  std::uint64_t pixels = 0;
  for (std::size_t i = 0; i < document.layers.size(); ++i) {
    const tiled::Property* factor = find_property(document.layers[i].properties, scale_property);
    if (factor == nullptr) continue;
    const double scale = std::clamp(parse_real(factor->value).value_or(1), 0.01, 2.0);
    map::Layer& layer = map.layers[i];
    map::Map alone{map.name,
                   map.tiles,
                   {{.content = layer.content, .opacity = layer.opacity}},
                   map.grid,
                   map.bounds};
    const image::Image whole = render::draw_image(std::move(alone), {}, diagnostics);
    const auto scaled = [&](int length) { return static_cast<int>(std::ceil(length * scale)); };
    const image::Size size{scaled(whole.width()), scaled(whole.height())};
    pixels += whole.size().area() + size.area();
    check_limit(pixels, limits::made_pixels, factor->element->at,
                "scaled layers pass the limit of {} pixels");
    const Placement placement{.crop_size = map::extent_of(whole.size()), .scale = {scale, scale}};
    layer.content = map::ImageLayer{static_cast<std::uint32_t>(map.tiles.size())};
    map.tiles.push_back({std::make_shared<const image::Image>(placed_image(whole, placement, size)),
                         image::Rect::at({}, size)});
    layer.opacity = 1;
    layer.offset = layer.offset + (document.parallax_origin * (map::Vector{1, 1} - layer.parallax));
  }
}

}  // namespace edkit::ldtk
