#include "edkit/base/text.hpp"
#include "edkit/inspect/check/checks.hpp"

namespace edkit::inspect {
namespace {

/// Where a map lists one of its own tilesets.
Span listed_at(const tiled::Tileset& tileset, const tiled::Document& document) {
  if (tileset.file.empty()) return tileset.element->at;
  for (const tiled::Element& child : document.root->children) {
    if (child.name == "tileset" && parse_integer(child.get("firstgid")) == tileset.first_gid) {
      return child.at;
    }
  }
  return document.root->at;
}

/// Empty if the image cannot be read, which drawing reports.
std::optional<image::Size> size_on_disk(const tiled::Picture& picture, tiled::MapImages& images) {
  std::optional<image::Size> size;
  if (picture.file.empty()) return size;
  Diagnostics unwanted;
  unwanted.attempt([&] {
    size = images.size(picture.file, Location::in_file(picture.file.string()), unwanted);
  });
  return size;
}

/// Tiled writes 0 for a value that it did not know, so 0 counts as absent.
int stated(const tiled::Element& element, std::string_view attribute, int otherwise) {
  const std::int64_t value = parse_integer(element.get(attribute)).value_or(0);
  return value > 0 && value <= INT32_MAX / 4 ? static_cast<int>(value) : otherwise;
}

image::Size stated_size(const tiled::Picture& picture, image::Size real) {
  return {stated(*picture.element, "width", real.width),
          stated(*picture.element, "height", real.height)};
}

void check_size(const tiled::Picture& picture, image::Size real, Diagnostics& diagnostics) {
  const image::Size said = stated_size(picture, real);
  if (said == real) return;
  diagnostics.warning(picture.named_at(), "sheet-size", "'{}' is {} x {}, not the stated {} x {}",
                      picture.file.filename().string(), real.width, real.height, said.width,
                      said.height);
}

void check_sheet(const tiled::Tileset& tileset, const tiled::Picture& sheet, image::Size real,
                 Diagnostics& diagnostics) {
  const int columns = tileset.tiling().layout(real).width;
  const int said =
      stated(*tileset.element, "columns", tileset.tiling().layout(stated_size(sheet, real)).width);
  if (said == columns) {
    check_size(sheet, real, diagnostics);
    return;
  }
  diagnostics.warning(sheet.named_at(), "sheet-columns",
                      "'{}' has {}, not the stated {}, so the tiles below its first row have moved",
                      sheet.file.filename().string(),
                      counted(static_cast<std::uint64_t>(columns), "column"), said);
}

/// Returns how many gids the tileset takes, as far as is known.
std::uint64_t check_images(const tiled::Tileset& tileset, tiled::MapImages& images,
                           Diagnostics& diagnostics) {
  std::uint64_t gids = 0;
  if (const auto& sheet = tileset.picture) {
    if (const auto real = size_on_disk(*sheet, images)) {
      check_sheet(tileset, *sheet, *real, diagnostics);
      gids = tileset.tiling().layout(*real).area();
    }
  }
  for (const auto& [id, tile] : tileset.tiles) {
    if (!tile.picture) continue;
    gids = std::max<std::uint64_t>(gids, id + 1);
    if (const auto real = size_on_disk(*tile.picture, images)) {
      check_size(*tile.picture, *real, diagnostics);
    }
  }
  return gids;
}

}  // namespace

void check_tilesets(const MapCheck& check, tiled::MapImages& images) {
  const tiled::Document& document = check.document;
  for (std::size_t index = 0; index < document.tilesets.size(); ++index) {
    const tiled::Tileset& tileset = document.tilesets[index];
    const std::uint64_t end = tileset.first_gid + check_images(tileset, images, check.diagnostics);
    if (index + 1 >= document.own_tilesets) continue;
    const tiled::Tileset& next = document.tilesets[index + 1];
    if (end <= next.first_gid) continue;
    check.diagnostics.warning(listed_at(next, document), "gid-overlap",
                              "the tileset '{}' starts at gid {}, but '{}' has the gids {} to {}",
                              next.name, next.first_gid, tileset.name, tileset.first_gid, end - 1);
  }
}

void check_for_unneeded_tilesets(const MapCheck& check) {
  for (std::size_t index = 0; index < check.document.own_tilesets; ++index) {
    const tiled::Tileset& tileset = check.document.tilesets[index];
    if (!check.facts.tilesets[index].is_unneeded) continue;
    check.diagnostics.warning(listed_at(tileset, check.document), "unneeded-tileset",
                              "no cell or object of this map uses the tileset '{}'", tileset.name);
  }
}

}  // namespace edkit::inspect
