#include <algorithm>
#include <string>
#include <utility>

#include "edkit/base/text.hpp"
#include "edkit/ldtk/level.hpp"
#include "edkit/tiled/foreign/limits.hpp"
#include "edkit/tiled/paths.hpp"

namespace edkit::ldtk {
namespace {

/// A tile's enum values and custom data become its properties.
void describe_tiles(Value definition, tiled::TileSheet& sheet) {
  // LDtk also numbers a last column that is cut short, and Tiled does not.
  const int pitch = sheet.tile.width + sheet.spacing;
  const int columns =
      std::max(1, image::ceil_div(definition["pxWid"].integer(0) - (2 * sheet.margin), pitch));
  std::map<std::uint32_t, tiled::Element> tiles;
  const auto describe = [&](Value id, std::string_view name, std::string_view type,
                            std::string_view value) {
    const int number = id.in_range(0);
    if (number / columns >= sheet.layout().height) return;
    const image::Point corner{sheet.margin + (number % columns * pitch),
                              sheet.margin + (number / columns * pitch)};
    const auto tile = sheet.tile_at(image::Rect::at(corner, sheet.tile));
    if (!tile) return;
    const auto [entry, is_new] = tiles.try_emplace(*tile, tiled::Element{"tile", id.at()});
    if (is_new) entry->second.set("id", *tile);
    tiled::add_property(entry->second, name, type, value);
  };
  for (const Value tag : definition["enumTags"].items()) {
    const std::string_view name = start_of(tag["enumValueId"].text(), limits::tiled_name);
    for (const Value id : tag["tileIds"].items()) describe(id, name, "bool", "true");
  }
  for (const Value custom : definition["customData"].items()) {
    describe(custom["tileId"], "data", "string", custom["data"].text());
  }
  for (auto& [id, tile] : tiles) sheet.described.push_back(std::move(tile));
}

}  // namespace

image::Size size_of_image(Value path, const ProjectFile& project,
                          const tiled::ForeignContext& context) {
  image::Size size;
  if (!context.options.follow_references) return size;
  Diagnostics unwanted;
  unwanted.attempt(
      [&] { size = context.images.size(tiled::resolve(path.text(), project.file()), path.at()); });
  return size;
}

std::optional<std::size_t> Sheets::tileset(Value uid) {
  const auto [known, is_new] = known_.try_emplace(uid.integer());
  if (!is_new) return known->second;
  const Value definition = project_->tilesets()[uid];
  const Value name = definition["identifier"];
  const Value path = definition["relPath"];
  if (path.text().empty()) {
    diagnostics_->warning(
        name.at(), "ldtk-no-image", "tileset '{}' {}, so its tiles are left out", name.text(),
        definition["embedAtlas"] ? "is a picture inside LDtk, which only LDtk may use"
                                 : "has no image");
    return std::nullopt;
  }
  // Tiled numbers tiles by the image as it is, which may have grown since the project was saved.
  image::Size size = size_of_image(path, *project_, *context_);
  if (size.empty()) size = {definition["pxWid"].integer(0), definition["pxHei"].integer(0)};
  const int side = definition["tileGridSize"].in_range(1, limits::tile_reach);
  tiled::TileSheet sheet{.name = std::string{name.text()},
                         .image = tiled::named_image(path.text(), size, path.at()),
                         .size = size,
                         .tile = {side, side},
                         .margin = definition["padding"].in_range(0, limits::tile_reach, 0),
                         .spacing = definition["spacing"].in_range(0, limits::tile_reach, 0),
                         .at = name.at()};
  describe_tiles(definition, sheet);
  known->second = builder_->add_sheet(std::move(sheet));
  return known->second;
}

std::size_t Sheets::colors(Value definition, int side, int highest_value) {
  constexpr int most_columns = 16;
  const std::vector<Value> values = definition["intGridValues"].items();
  const auto number_of = [](Value each) {
    return each["value"].in_range(1, limits::int_grid_value);
  };
  for (const Value each : values) highest_value = std::max(highest_value, number_of(each));
  const int columns = std::min(highest_value + 1, most_columns);
  tiled::TileSheet sheet{
      .name = fmt::format("{} values", definition["identifier"].text()),
      .size = {columns * side, image::ceil_div(highest_value + 1, columns) * side},
      .tile = {side, side},
      .at = definition["identifier"].at()};
  builder_->count_pixels(sheet.size);
  image::Image picture{sheet.size};
  for (const Value each : values) {
    const auto id = static_cast<std::uint32_t>(number_of(each));
    const image::Rect square = sheet.rect_of(id);
    if (picture.at(square.x, square.y).a != 0) each["value"].refuse("unlike the other values");
    picture.fill(square, each["color"].color());
    if (const Value name = each["identifier"]; !name.text().empty()) {
      sheet.described.push_back({"tile", name.at()});
      sheet.described.back().set("id", id).set("type", name.text());
    }
  }
  sheet.image = tiled::embedded_image(std::move(picture));
  return builder_->add_sheet(std::move(sheet));
}

}  // namespace edkit::ldtk
