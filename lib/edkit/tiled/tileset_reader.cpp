
#include "edkit/tiled/values.hpp"

namespace edkit::tiled {
namespace {

std::uint32_t read_tile_id(const Values& values, std::string_view name) {
  values.require({name});
  return static_cast<std::uint32_t>(values.integer(name, 0, gid_number).value_or(0));
}

std::vector<Frame> read_animation(const Element* animation, Diagnostics& diagnostics) {
  std::vector<Frame> frames;
  if (animation == nullptr) return frames;
  for (const Element& frame : animation->children) {
    const Values values{frame, diagnostics};
    const auto milliseconds = values.integer("duration", 0, INT32_MAX).value_or(0);
    frames.push_back({read_tile_id(values, "tileid"), static_cast<std::uint32_t>(milliseconds)});
  }
  return frames;
}

Tile read_tile(const Element& element, const Path& file, const Files& files,
               Diagnostics& diagnostics) {
  const Values values{element, diagnostics};
  Tile tile{
      .class_name = values.class_name(),
      .picture = values.picture(file, files),
      .part = {values.length("x"), values.length("y"), values.length("width"),
               values.length("height")},
      .animation = read_animation(element.child("animation"), diagnostics),
      .properties = values.properties(),
      .element = &element,
  };
  // Tiled makes no colour clear in a collection, and needs a size to cut a part out.
  if (tile.picture) tile.picture->key.reset();
  if (tile.part.size() == image::Size{}) tile.part = {};
  if (const Property* flags = find_property(tile.properties, attributes_property)) {
    const auto word = Values{*flags->element, diagnostics}.integer("value", INT32_MIN, UINT32_MAX);
    tile.attributes = static_cast<std::uint32_t>(word.value_or(0));
  }
  return tile;
}

std::optional<map::Vector> read_alignment(const Values& values) {
  const std::size_t choice =
      values.choice("objectalignment", {"unspecified", "topleft", "top", "topright", "left",
                                        "center", "right", "bottomleft", "bottom", "bottomright"});
  if (choice == 0) return std::nullopt;
  const std::size_t column = (choice - 1) % 3;
  const std::size_t row = (choice - 1) / 3;
  return map::Vector{static_cast<double>(column) / 2, static_cast<double>(row) / 2};
}

}  // namespace

Tileset read_tileset(const Element& element, const Path& file, const Files& files,
                     Diagnostics& diagnostics) {
  const Values values{element, diagnostics};
  Tileset tileset{
      .name = values.name(),
      .spacing = values.length("spacing"),
      .margin = values.length("margin"),
      .alignment = read_alignment(values),
      .fills_grid = values.choice("tilerendersize", {"tile", "grid"}) == 1,
      .keeps_aspect = values.choice("fillmode", {"stretch", "preserve-aspect-fit"}) == 1,
      .picture = values.picture(file, files),
      .properties = values.properties(),
      .element = &element,
  };
  tileset.is_from_scene = find_property(tileset.properties, "edkit:bitmap") != nullptr;
  if (tileset.picture) values.require({"tilewidth", "tileheight"});
  const int least = tileset.picture ? 1 : 0;
  tileset.tile_size = {values.length("tilewidth", least), values.length("tileheight", least)};

  for (const Element& child : element.children) {
    const Values inner{child, diagnostics};
    if (child.name == "tileoffset") {
      tileset.offset = {inner.coordinate("x"), inner.coordinate("y")};
    } else if (child.name == "tile") {
      const Tile& tile = tileset.tiles[read_tile_id(inner, "id")] =
          read_tile(child, file, files, diagnostics);
      tileset.states_attributes |= find_property(tile.properties, attributes_property) != nullptr;
    }
  }
  return tileset;
}

}  // namespace edkit::tiled
