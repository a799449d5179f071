#include <algorithm>

#include "edkit/inspect/diff/steps.hpp"

namespace edkit::inspect {
namespace {

using formats::BareLayers;
using formats::Document;

bool reads_as_tiled(const Document& document) {
  return std::holds_alternative<tiled::Document>(document) ||
         std::holds_alternative<aseprite::Document>(document);
}

Contents only_layer(const Contents& contents, const std::string& name) {
  const auto has_cells = [](const Part& layer) { return layer.cells.has_value(); };
  const auto count = std::ranges::count_if(contents.layers, has_cells);
  if (count == 1) return only_cells(*std::ranges::find_if(contents.layers, has_cells)->cells);
  throw InputError(Location::in_file(name), "not-comparable",
                   "an .stm file is one tile layer, and this has {}",
                   count == 0 ? "none" : "several");
}

/// Whether the flips of an `.stm` file can be read in just one way. A damaged file is reported
/// later, when its contents are made.
bool has_plain_flips(const Document& document, const formats::Loader& loader) {
  Diagnostics unwanted;
  return unwanted.attempt([&] {
    map::open_stm(loader.files(), std::get<BareLayers>(document).files.front(),
                  {.flips = loader.options().flips}, unwanted);
  });
}

}  // namespace

std::optional<Sides> read_sides(const formats::Entry& before, const formats::Entry& after,
                                ContentsMaker& maker) {
  formats::Loader& loader = maker.loader;
  Diagnostics& diagnostics = maker.diagnostics;
  const std::size_t errors = diagnostics.error_count();
  auto old = before.read_valid(diagnostics);
  auto now = after.read_valid(diagnostics);
  if (!old || !now) return std::nullopt;

  const bool was_bare = std::holds_alternative<BareLayers>(*old);
  const bool is_bare = std::holds_alternative<BareLayers>(*now);
  std::size_t lost = 0;
  if (old->index() != now->index() && !(reads_as_tiled(*old) && reads_as_tiled(*now))) {
    for (Document* side : {&*old, &*now}) {
      if ((was_bare || is_bare) && !std::holds_alternative<formats::ObjectList>(*side)) continue;
      Losses losses{true, diagnostics};
      *side = loader.to_scene(std::move(*side), losses);
      lost += losses.count();
    }
  }
  if (diagnostics.error_count() > errors) return std::nullopt;

  // If the flips of either `.stm` file are ambiguous, the files are compared by their flip bytes.
  const bool decode_flips =
      !was_bare || !is_bare || (has_plain_flips(*old, loader) && has_plain_flips(*now, loader));
  Sides sides{maker.of_document(*old, decode_flips), maker.of_document(*now, decode_flips),
              std::move(*old), std::move(*now), lost};
  if (is_bare && !was_bare)
    sides.before = only_layer(sides.before, loader.files().name_of(before.file));
  if (was_bare && !is_bare)
    sides.after = only_layer(sides.after, loader.files().name_of(after.file));
  return sides;
}

}  // namespace edkit::inspect
