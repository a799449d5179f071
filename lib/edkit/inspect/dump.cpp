#include "edkit/inspect/contents.hpp"
#include "edkit/inspect/inspect.hpp"
#include "edkit/inspect/lines.hpp"

namespace edkit::inspect {
namespace {

void dump_cells(const LayerCells& cells, Lines& lines) {
  for (const Strip& strip : cells.strips) {
    std::string row;
    for (const Tile& tile : cells.read(strip)) {
      // Most maps use mostly their first tileset, so its name is left out.
      row += ' ';
      row += tile_text(tile, tile.sheet > 0 ? cells.sheet_of(tile) : std::string_view{});
    }
    if (strip.left == 0) {
      lines.add("  row {}:{}", strip.y, row);
    } else {
      lines.add("  row {} from {}:{}", strip.y, strip.left, row);
    }
  }
}

void dump_part(const Part& part, Lines& lines) {
  lines.add("{}", part.title);
  for (const auto& [name, field] : part.fields.by_name()) lines.add("  {}: {}", name, field.text);
  if (part.cells) dump_cells(*part.cells, lines);
}

void write_dump(const Contents& contents, Lines& lines) {
  dump_part(contents.whole, lines);
  for (const auto* parts :
       {&contents.sheets, &contents.prefabs, &contents.layers, &contents.objects}) {
    for (const Part& part : *parts) dump_part(part, lines);
  }
}

}  // namespace

void dump(const Path& input, const Path& output, image::ImageCache& images,
          formats::Options options, Diagnostics& diagnostics) {
  options.follow_references = false;
  formats::Loader loader{images, std::move(options)};
  ContentsMaker maker{loader, diagnostics};
  Lines lines{images.files().outputs().create({output})};
  for (const formats::Entry& entry : loader.find({&input, 1}, diagnostics)) {
    if (entry.world && entry.world->holds_its_maps) continue;
    diagnostics.attempt([&] {
      const auto document = entry.read_valid(diagnostics);
      if (!document) return;
      if (entry.is_map_in_folder()) lines.add("file '{}'", entry.full_name());
      write_dump(maker.of_document(*document, loader.options().flips.has_value()), lines);
    });
  }
  lines.close();
}

}  // namespace edkit::inspect
