#include "edkit/inspect/contents_maker.hpp"

#include "edkit/inspect/element_fields.hpp"
#include "edkit/scene/iol.hpp"

namespace edkit::inspect {
namespace {

using formats::BareLayers;
using formats::Document;

/// The maps themselves are entries of their own.
Contents places_in(const formats::World& world, const Files& files) {
  Contents contents{.whole = {"world"}};
  add_element_fields(world.settings, files, contents.whole.fields);
  for (const formats::PlacedMap& map : world.maps) {
    const std::string name = map.entry.full_name();
    Part part{.title = fmt::format("map '{}'", name), .keys = {name}, .stack = ""};
    part.fields.set("position", fmt::format("{}, {}", map.position.x, map.position.y));
    part.fields.set("depth", map.depth, "0");
    contents.layers.push_back(std::move(part));
  }
  return contents;
}

}  // namespace

Contents only_cells(PlacedCells cells) {
  return {.whole = {"map"},
          .layers = {{.title = "layer 0", .keys = {"0"}, .cells = std::move(cells)}}};
}

Contents ContentsMaker::contents_of(const BareLayers& layers, bool decode_flips) {
  const formats::Options& options = loader_->options();
  const Path& file = layers.files.front();
  map::StmWords stored{loader_->files(), file};
  const image::Size size = stored.size();
  auto tiles =
      decode_flips
          ? grid_of(map::open_stm(loader_->files(), file, {.flips = options.flips}, *diagnostics_))
          : grid_of(std::move(stored));
  Contents contents =
      only_cells({std::move(tiles), {.cell = options.sheet ? options.sheet->tile : image::Size{}}});
  // It is compared only with that of another `.stm` file.
  contents.whole.fields.set("size", Field{.text = size_text(size), .usual = std::nullopt});
  return contents;
}

Contents ContentsMaker::contents_of(const Document& document, bool decode_flips) {
  Files& files = loader_->files();
  return std::visit(
      formats::Cases{
          [&](const BareLayers& layers) { return contents_of(layers, decode_flips); },
          [&](const formats::ObjectList& list) {
            const auto numbers = loader_->options().scenes.iol_numbers;
            return inspect::contents_of(
                scene::read_iol(files.read(list.file), files.name_of(list.file), numbers).objects);
          },
          [&](const scene::Scene& scene) {
            return inspect::contents_of(scene, files, digests_, *diagnostics_);
          },
          [&](const formats::World& world) { return places_in(world, files); },
          [&](const aseprite::Document& sprite) {
            return inspect::contents_of(loader_->to_tiled(sprite, *diagnostics_), files, tilesets_);
          },
          [&](const tiled::Document& map) { return inspect::contents_of(map, files, tilesets_); },
      },
      document);
}

}  // namespace edkit::inspect
