#include "edkit/inspect/comparison.hpp"

#include <algorithm>

#include "edkit/scene/iol.hpp"

namespace edkit::inspect {
namespace {

using formats::BareLayers;
using formats::Document;

/// A map that is one layer of cells and nothing else.
Contents only_cells(PlacedCells cells) {
  return {.whole = {"map"},
          .layers = {{.title = "layer 0", .keys = {"0"}, .cells = std::move(cells)}}};
}

Contents only_layer(const Contents& contents, const std::string& name) {
  const auto has_cells = [](const Part& layer) { return layer.cells.has_value(); };
  const auto count = std::ranges::count_if(contents.layers, has_cells);
  if (count == 1) return only_cells(*std::ranges::find_if(contents.layers, has_cells)->cells);
  throw InputError(Location::in_file(name), "not-comparable",
                   "an .stm file is one tile layer, and this has {}",
                   count == 0 ? "none" : "several");
}

/// The maps themselves are entries of their own.
Contents places_in(const formats::World& world) {
  Contents contents{.whole = {"world"}};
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

Contents ContentsMaker::contents_of(const BareLayers& layers, bool decode_flips) {
  const formats::Options& options = library_->options();
  const Path& file = layers.files.front();
  map::StmWords stored{library_->files(), file};
  const image::Size size = stored.size();
  auto tiles =
      decode_flips
          ? grid_of(map::open_stm(library_->files(), file, {.flips = options.flips}, *diagnostics_))
          : grid_of(std::move(stored));
  Contents contents =
      only_cells({std::move(tiles), {.cell = options.sheet ? options.sheet->tile : image::Size{}}});
  // It is compared only with that of another `.stm` file.
  contents.whole.fields.set("size", Field{.text = size_text(size), .usual = std::nullopt});
  return contents;
}

Contents ContentsMaker::contents_of(const Document& document, bool decode_flips) {
  Files& files = library_->files();
  return std::visit(
      formats::Cases{
          [&](const BareLayers& layers) { return contents_of(layers, decode_flips); },
          [&](const formats::ObjectList& list) {
            const auto numbers = library_->options().scenes.iol_numbers;
            return inspect::contents_of(
                scene::read_iol(files.read(list.file), files.name_of(list.file), numbers).objects);
          },
          [&](const scene::Scene& scene) {
            return inspect::contents_of(scene, files, digests_, *diagnostics_);
          },
          [](const formats::World& world) { return places_in(world); },
          [&](const tiled::Document& map) { return inspect::contents_of(map, files); },
      },
      document);
}

/// Whether the flips of an `.stm` file can be read in just one way. One that is damaged is reported
/// when it is read.
bool ContentsMaker::has_plain_flips(const Document& document) const {
  Diagnostics unwanted;
  return unwanted.attempt([&] {
    map::open_stm(library_->files(), std::get<BareLayers>(document).files.front(),
                  {.flips = library_->options().flips}, unwanted);
  });
}

void ContentsMaker::make_scene(Document& document) {
  scene::Losses losses{true, *diagnostics_};
  document = library_->to_scene(std::move(document), losses);
  lost_ += losses.count();
}

std::optional<Sides> ContentsMaker::compare(const formats::Entry& before,
                                            const formats::Entry& after) {
  const std::size_t errors = diagnostics_->error_count();
  auto old = before.read_sound(*diagnostics_);
  auto now = after.read_sound(*diagnostics_);
  if (!old || !now) return std::nullopt;

  const bool was_bare = std::holds_alternative<BareLayers>(*old);
  const bool is_bare = std::holds_alternative<BareLayers>(*now);
  if (old->index() != now->index()) {
    for (Document* side : {&*old, &*now}) {
      if ((!was_bare && !is_bare) || std::holds_alternative<formats::ObjectList>(*side))
        make_scene(*side);
    }
  }
  if (diagnostics_->error_count() > errors) return std::nullopt;

  // Two files of which one is ambiguous can still be compared byte for byte.
  const bool decode_flips =
      !was_bare || !is_bare || (has_plain_flips(*old) && has_plain_flips(*now));
  Sides sides{contents_of(*old, decode_flips), contents_of(*now, decode_flips), std::move(*old),
              std::move(*now)};
  if (is_bare && !was_bare)
    sides.before = only_layer(sides.before, library_->files().name_of(before.file));
  if (was_bare && !is_bare)
    sides.after = only_layer(sides.after, library_->files().name_of(after.file));
  return sides;
}

}  // namespace edkit::inspect
