#include "edkit/inspect/reading.hpp"

#include <algorithm>
#include <utility>

#include "edkit/base/text.hpp"
#include "edkit/convert/tiled_bridge.hpp"
#include "edkit/scene/iol.hpp"
#include "edkit/scene/layout.hpp"

namespace edkit::inspect {
namespace {

enum class Kind : std::uint8_t { stm, object_list, scene, tiled };

Kind kind_of(const Path& input, Files& files) {
  if (ends_with_ignoring_case(input.native(), scene::layout::binary_list_ending)) {
    return Kind::object_list;
  }
  const formats::Format format = formats::format_of(input, files);
  if (format == formats::Format::stm) return Kind::stm;
  return format == formats::Format::scene ? Kind::scene : Kind::tiled;
}

/// A map that is one layer of cells and nothing else.
Contents only_cells(PlacedCells cells, std::function<map::Map(Diagnostics&)> draw) {
  return {.whole = {"map"},
          .layers = {{.title = "layer 0", .keys = {"0"}, .cells = std::move(cells)}},
          .draw = std::move(draw)};
}

class ContentsReader {
 public:
  ContentsReader(image::ImageCache& images, const ReadOptions& options, Diagnostics& diagnostics)
      : images_(&images),
        files_(&images.files()),
        options_(&options),
        tiled_options_{.allow_missing = options.scenes.allow_missing},
        diagnostics_(&diagnostics) {}

  void open_no_other_file() { tiled_options_.follow_references = false; }

  std::vector<Contents> read(const Path& input, Kind kind) {
    if (kind == Kind::scene) return read_scenes(input);
    if (options_->scene_name) {
      throw InputError(Location::in_file(files_->name_of(input)), "no-scene",
                       "this file holds no scenes, so it has none named '{}'",
                       *options_->scene_name);
    }
    if (kind == Kind::stm) return {read_stm(input, options_->flips.has_value())};
    if (kind == Kind::tiled) return {contents_of(read_document(input), *images_, tiled_options_)};
    const auto list =
        scene::read_iol(files_->read(input), files_->name_of(input), options_->scenes.iol_numbers);
    return {contents_of(list.objects)};
  }

  /// Unless it is to `decode` them, flips stay the bytes that the file has.
  Contents read_stm(const Path& input, bool decode) {
    map::StmWords stored{*files_, input};
    const image::Size size = stored.size();
    auto tiles =
        decode ? grid_of(map::open_stm(*files_, input, {.flips = options_->flips}, *diagnostics_))
               : grid_of(std::move(stored));
    const formats::Options look{.stm = options_->stm_look};
    Contents contents =
        only_cells({std::move(tiles), {.cell = look.stm ? look.stm->tile : image::Size{}}},
                   [input, look, images = images_](Diagnostics& found) {
                     return formats::Opener{*images, look}.open({&input, 1}, found);
                   });
    // Compared only with that of another `.stm` file.
    contents.whole.fields.set("size", Field{.text = fmt::format("{} x {}", size.width, size.height),
                                            .usual = std::nullopt});
    return contents;
  }

  /// Whether the flips of an `.stm` file can be read in just one way.
  bool has_plain_flips(const Path& input) const {
    try {
      Diagnostics unwanted;
      map::open_stm(*files_, input, {.flips = options_->flips}, unwanted);
      return true;
    } catch (const InputError& error) {
      if (error.diagnostic().id != "ambiguous-flips") throw;
      return false;
    }
  }

  Contents read_as_scene(const Path& input, std::size_t& lost) {
    Diagnostics found;
    scene::Losses losses{true, found};
    scene::Scene scene = convert::to_scene(read_document(input), *images_, losses, tiled_options_);
    lost += static_cast<std::size_t>(std::ranges::count(found.all(), "loss", &Diagnostic::id));
    diagnostics_->merge(std::move(found));
    return contents_of(std::move(scene), *images_, digests_, *diagnostics_);
  }

  Contents read_only_layer(const Path& input, Kind kind) {
    std::vector<Contents> maps = read(input, kind);
    std::vector<PlacedCells> layers;
    for (const Contents& map : maps) {
      for (const Part& layer : map.layers) {
        if (layer.cells) layers.push_back(*layer.cells);
      }
    }
    if (layers.size() != 1) {
      throw InputError(Location::in_file(files_->name_of(input)), "not-comparable",
                       "an .stm file is one tile layer, and this has {}", layers.size());
    }
    return only_cells(layers.front(), maps.front().draw);
  }

 private:
  tiled::Document read_document(const Path& input) {
    return tiled::read_document(*files_, input, *diagnostics_, tiled_options_);
  }

  std::vector<Contents> read_scenes(const Path& input) {
    scene::Reader reader{*images_, options_->scenes};
    const auto entries = reader.find(input, options_->scene_name, *diagnostics_);
    if (entries.empty()) scene::only_scene(entries, input);
    std::vector<Contents> scenes;
    for (const scene::SceneEntry& entry : entries) {
      scene::Scene scene = entry.read(*diagnostics_);
      if (!diagnostics_->has_errors())
        scenes.push_back(contents_of(std::move(scene), *images_, digests_, *diagnostics_));
    }
    return scenes;
  }

  image::ImageCache* images_;
  Files* files_;
  const ReadOptions* options_;
  tiled::ReadOptions tiled_options_;
  Diagnostics* diagnostics_;
  Digests digests_;
};

}  // namespace

std::vector<Contents> read_alone(const Path& input, image::ImageCache& images,
                                 const ReadOptions& options, Diagnostics& diagnostics) {
  ContentsReader reader{images, options, diagnostics};
  reader.open_no_other_file();
  return reader.read(input, kind_of(input, images.files()));
}

ComparablePair read_pair(const Path& before, const Path& after, image::ImageCache& images,
                         const ReadOptions& options, Diagnostics& diagnostics) {
  ContentsReader reader{images, options, diagnostics};
  ComparablePair pair;
  const auto read_beside = [&](const Path& input, const Path& other) -> std::vector<Contents> {
    const Kind kind = kind_of(input, images.files());
    const Kind other_kind = kind_of(other, images.files());
    if (kind == Kind::stm && other_kind == Kind::stm) {
      // Two files of which one is ambiguous can still be compared byte for byte.
      return {
          reader.read_stm(input, reader.has_plain_flips(input) && reader.has_plain_flips(other))};
    }
    if (kind == other_kind) return reader.read(input, kind);
    if (kind == Kind::stm) return {reader.read_stm(input, true)};
    if (other_kind == Kind::stm) return {reader.read_only_layer(input, kind)};
    if (kind == Kind::tiled) return {reader.read_as_scene(input, pair.lost)};
    return reader.read(input, Kind::scene);  // an object list stands for the scene that reads it
  };
  pair.before = read_beside(before, after);
  pair.after = read_beside(after, before);
  return pair;
}

}  // namespace edkit::inspect
