#include "edkit/tiled/reader.hpp"

#include <algorithm>

#include "edkit/base/limits.hpp"
#include "edkit/base/text.hpp"
#include "edkit/tiled/decoded.hpp"
#include "edkit/tiled/project.hpp"
#include "edkit/tiled/references.hpp"
#include "edkit/tiled/syntax/cell_data.hpp"
#include "edkit/tiled/values.hpp"

namespace edkit::tiled {
namespace {

map::Grid read_grid(const Values& values, Orientation orientation, image::Size size) {
  map::Grid grid{.cell = {values.length("tilewidth", 1), values.length("tileheight", 1)}};
  const std::size_t order =
      values.choice("renderorder", {"right-down", "right-up", "left-down", "left-up"});
  if (orientation == Orientation::isometric) {
    grid.layout = map::Layout::isometric;
    grid.origin.x = (size.height - 1.0) * grid.cell.width / 2;
  } else if (orientation == Orientation::staggered || orientation == Orientation::hexagonal) {
    grid.layout = values.choice("staggeraxis", {"y", "x"}) == 0 ? map::Layout::staggered_rows
                                                                : map::Layout::staggered_columns;
    grid.shift_even = values.choice("staggerindex", {"odd", "even"}) == 1;
    if (orientation == Orientation::hexagonal) grid.side = values.coordinate("hexsidelength");
  } else {
    grid.bottom_to_top = order % 2 == 1;
    grid.right_to_left = order >= 2;
    if (orientation == Orientation::oblique) {
      grid.skew = {values.coordinate("skewx"), values.coordinate("skewy")};
    }
  }
  return grid;
}

/// The size in pixels of what the map was converted from. The map may since have been resized, so
/// the size counts only while it still ends in the last column and the last row.
std::optional<image::Size> noted_size(const Document& map) {
  const Property* note = find_property(map.properties, size_property);
  if (note == nullptr || map.infinite || map.orientation != Orientation::orthogonal) return {};
  const auto numbers = split(note->value, ' ');
  const auto length = [](std::string_view number) {
    return static_cast<int>(
        std::clamp<std::int64_t>(parse_integer(number).value_or(0), 0, limits::tiled_coordinate));
  };
  const image::Size size{length(numbers.front()), length(numbers.back())};
  const image::Size cells{image::ceil_div(size.width, map.grid.cell.width),
                          image::ceil_div(size.height, map.grid.cell.height)};
  return cells == map.size ? std::optional{size} : std::nullopt;
}

struct DocumentReader {
  Document& document;
  Files& files;
  const ReadOptions& options;
  Diagnostics& diagnostics;
  References references{document, files, options, diagnostics};
  std::uint64_t cell_count = 0;

  void read(const std::shared_ptr<Element>& tree) {
    document.root = tree;
    Element& root = *tree;
    const Values values{root, diagnostics};
    document.infinite = values.flag("infinite");
    values.require({"tilewidth", "tileheight"});
    if (!document.infinite) values.require({"width", "height"});
    const int least = document.infinite ? 0 : 1;
    document.size = {values.length("width", least), values.length("height", least)};
    document.orientation = static_cast<Orientation>(values.choice(
        "orientation", {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"}));
    document.grid = read_grid(values, document.orientation, document.size);
    document.background = values.color("backgroundcolor");
    document.parallax_origin = {values.real("parallaxoriginx"), values.real("parallaxoriginy")};
    document.properties = values.properties();
    document.exact_size = noted_size(document);
    references.read_tilesets(root);
    document.layers = read_layers(root);
    references.note_built_in_tilesets();
  }

  std::vector<Layer> read_layers(Element& parent) {
    std::vector<Layer> layers;
    for (Element& child : parent.children) {
      if (is_layer(child.name) && !child.foreign) layers.push_back(read_layer(child));
    }
    return layers;
  }

  Layer read_layer(Element& element) {
    const Values values{element, diagnostics};
    Layer layer{
        .name = values.name(),
        .visible = values.flag("visible", true),
        .opacity = std::clamp(values.real("opacity", 1), 0.0, 1.0),
        .tint = values.color("tintcolor").value_or(Layer{}.tint),
        .offset = {values.real("offsetx"), values.real("offsety")},
        .parallax = {values.real("parallaxx", 1), values.real("parallaxy", 1)},
        .properties = values.properties(),
        .element = &element,
    };
    if (element.name == "layer") {
      const Element* data = element.child("data");
      layer.cells = data != nullptr && data->decoded
                        ? std::shared_ptr<const Cells>{data->decoded, &data->decoded->cells}
                        : std::make_shared<const Cells>(read_cells(element));
    } else if (element.name == "objectgroup") {
      layer.kind = LayerKind::objects;
      layer.sorts_by_y = values.choice("draworder", {"topdown", "index"}) == 0;
      layer.objects.reserve(element.children.size());
      for (Element& child : element.children) {
        if (child.name == "object") layer.objects.push_back(references.read_object(child));
      }
    } else if (element.name == "imagelayer") {
      layer.kind = LayerKind::image;
      layer.picture = values.picture(document.file, files);
      layer.repeat_x = values.flag("repeatx");
      layer.repeat_y = values.flag("repeaty");
    } else {
      layer.kind = LayerKind::group;
      layer.layers = read_layers(element);
    }
    return layer;
  }

  Cells read_cells(const Element& layer) {
    const Element* data = layer.child("data");
    if (data == nullptr) return {};
    Cells cells;
    if (!data->is_blank()) {
      const image::Rect area = area_of(layer);
      std::vector<Gid> gids = decode(*data, layer, area);
      if (gids.empty()) return {};
      if (!document.infinite) return {area, std::move(gids)};
      paste(area, gids, *data, cells);
    }
    for (const Element& chunk : data->children) {
      if (chunk.name != "chunk") continue;
      const image::Rect area = area_of(chunk);
      const std::vector<Gid> gids = decode(chunk, layer, area);
      if (!gids.empty()) paste(area, gids, chunk, cells);
    }
    return cells;
  }

  /// Empty if the element states no valid area, which has then been reported.
  image::Rect area_of(const Element& element) const {
    const std::size_t errors = diagnostics.error_count();
    const Values values{element, diagnostics};
    values.require({"width", "height"});
    const image::Rect area{values.coordinate("x"), values.coordinate("y"),
                           values.length("width", 1), values.length("height", 1)};
    return diagnostics.error_count() == errors ? area : image::Rect{};
  }

  /// Empty if the data is bad, which has then been reported.
  std::vector<Gid> decode(const Element& holder, const Element& layer, image::Rect area) {
    if (area.empty()) return {};
    count_cells(area.size().area(), holder);
    try {
      return decode_cells(holder, layer, area.size().area());
    } catch (const InputError& error) {
      diagnostics.add(error.diagnostic());
      return {};
    }
  }

  /// The limit counts whole blocks, which hold far more cells than a thin chunk does.
  void paste(image::Rect area, std::span<const Gid> gids, const Element& holder, Cells& cells) {
    const std::size_t before = cells.stored();
    cells.paste(area, gids);
    count_cells(std::max(cells.stored() - before, gids.size()) - gids.size(), holder);
  }

  void count_cells(std::size_t count, const Element& holder) {
    cell_count += count;
    if (cell_count <= limits::tiled_cells) return;
    throw InputError(holder.at, "limit", "the layers reach {} cells here, past the limit of {}",
                     cell_count, limits::tiled_cells);
  }
};

Document start_document(Files& files, const Path& path, const ReadOptions& options,
                        Diagnostics& diagnostics) {
  ProjectFinder own{files};
  ProjectFinder& projects = options.projects != nullptr ? *options.projects : own;
  const Path file = files.place_of(path);
  return {.file = file, .project = projects.nearest(file, diagnostics)};
}

}  // namespace

Document read_document(Files& files, const Path& path, Diagnostics& diagnostics,
                       const ReadOptions& options) {
  Document document = start_document(files, path, options, diagnostics);
  DocumentReader reader{document, files, options, diagnostics};
  reader.read(reader.references.parse_file(path, "map"));
  return document;
}

Document read_tree(Element root, const Path& file, Files& files, Diagnostics& diagnostics,
                   const ReadOptions& options) {
  Document document{.file = file};
  DocumentReader{document, files, options, diagnostics}.read(
      std::make_shared<Element>(std::move(root)));
  return document;
}

Document read_part(Files& files, const Path& path, std::string_view kind, Diagnostics& diagnostics,
                   const ReadOptions& options, Span named_at) {
  Document document = start_document(files, path, options, diagnostics);
  document.root =
      References{document, files, options, diagnostics}.parse_file(path, kind, named_at);
  if (kind == "tileset") {
    document.tilesets.push_back(read_tileset(*document.root, document.file, files, diagnostics));
  }
  return document;
}

void report_unreadable(const InputError& error, const ReadOptions& options,
                       Diagnostics& diagnostics) {
  Diagnostic diagnostic = error.diagnostic();
  if (options.allow_missing && diagnostic.id == "missing-file") {
    diagnostic.severity = Severity::warning;
  }
  diagnostics.add(std::move(diagnostic));
}

}  // namespace edkit::tiled
