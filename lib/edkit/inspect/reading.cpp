#include "edkit/inspect/reading.hpp"

#include <algorithm>
#include <utility>

#include "edkit/base/text.hpp"
#include "edkit/convert/tiled_bridge.hpp"
#include "edkit/scene/iol.hpp"
#include "edkit/scene/project/layout.hpp"

namespace edkit::inspect {
namespace {

/// A map that is one layer of cells and nothing else.
Contents only_cells(PlacedCells cells, std::function<map::Map(Diagnostics&)> draw) {
  return {.whole = {"map"},
          .layers = {{.title = "layer 0", .keys = {"0"}, .cells = std::move(cells)}},
          .draw = std::move(draw)};
}

}  // namespace

ContentsReader::ContentsReader(image::ImageCache& images, const ReadOptions& options,
                               Diagnostics& diagnostics)
    : images_(&images),
      files_(&images.files()),
      options_(&options),
      diagnostics_(&diagnostics),
      scenes_(images, options.scenes),
      tiled_options_{.allow_missing = options.scenes.allow_missing} {}

std::vector<Entry> ContentsReader::alone(const Path& input) {
  tiled_options_.follow_references = false;
  return read(input, kind_of(input));
}

std::vector<Entry> ContentsReader::beside(const Path& input, const Path& other) {
  tiled_options_.follow_references = true;
  const Kind kind = kind_of(input);
  const Kind other_kind = kind_of(other);
  if (kind == Kind::stm) {
    // Two files of which one is ambiguous can still be compared byte for byte.
    const bool decode =
        other_kind != Kind::stm || (has_plain_flips(input) && has_plain_flips(other));
    return ready(read_stm(input, decode));
  }
  if (kind == other_kind) return read(input, kind);
  if (other_kind == Kind::stm) return read_only_layer(input, kind);
  // An object list stands for the scene that reads it.
  return kind == Kind::tiled ? read_as_scene(input) : find_scenes(input);
}

ContentsReader::Kind ContentsReader::kind_of(const Path& input) const {
  if (input.ends_with(scene::layout::binary_list_ending)) {
    return Kind::object_list;
  }
  const formats::Format format = formats::format_of(input, *files_);
  if (format == formats::Format::stm) return Kind::stm;
  return format == formats::Format::scene ? Kind::scene : Kind::tiled;
}

std::vector<Entry> ContentsReader::read(const Path& input, Kind kind) {
  if (kind == Kind::scene) return find_scenes(input);
  const std::string name = files_->name_of(input);
  if (options_->scene_name) {
    throw InputError(Location::in_file(name), "no-scene",
                     "this file holds no scenes, so it has none named '{}'", *options_->scene_name);
  }
  if (kind == Kind::stm) return ready(read_stm(input, options_->flips.has_value()));
  if (kind == Kind::tiled)
    return ready(contents_of(read_document(input), *images_, tiled_options_));
  return ready(contents_of(
      scene::read_iol(files_->read(input), name, options_->scenes.iol_numbers).objects));
}

std::vector<Entry> ContentsReader::ready(Contents contents, std::string name) const {
  const auto shared = std::make_shared<const Contents>(std::move(contents));
  return {
      {std::move(name), [this, shared] { return diagnostics_->has_errors() ? nullptr : shared; }}};
}

std::vector<Entry> ContentsReader::find_scenes(const Path& input) {
  std::vector<scene::SceneEntry> found = scenes_.find(input, options_->scene_name, *diagnostics_);
  if (found.empty()) throw scene::no_scene_in(input);
  std::vector<Entry> entries;
  for (scene::SceneEntry& entry : found) {
    const auto read = [this,
                       read_scene = std::move(entry.read)]() -> std::shared_ptr<const Contents> {
      scene::Scene scene = read_scene(*diagnostics_);
      if (diagnostics_->has_errors()) return nullptr;
      return std::make_shared<Contents>(
          contents_of(std::move(scene), *images_, digests_, *diagnostics_));
    };
    entries.push_back({std::move(entry.name), read});
  }
  return entries;
}

tiled::Document ContentsReader::read_document(const Path& input) {
  return tiled::read_document(*files_, input, *diagnostics_, tiled_options_);
}

std::vector<Entry> ContentsReader::read_as_scene(const Path& input) {
  const tiled::Document document = read_document(input);
  if (diagnostics_->has_errors()) return {};
  Diagnostics found;
  scene::Losses losses{true, found};
  scene::Scene scene = convert::to_scene(document, *images_, losses, tiled_options_.allow_missing);
  lost_ += static_cast<std::size_t>(std::ranges::count(found.all(), "loss", &Diagnostic::id));
  diagnostics_->merge(std::move(found));
  if (diagnostics_->has_errors()) return {};
  std::string name = scene.name;
  return ready(contents_of(std::move(scene), *images_, digests_, *diagnostics_), std::move(name));
}

std::vector<Entry> ContentsReader::read_only_layer(const Path& input, Kind kind) {
  std::vector<Contents> layers;
  for (const Entry& entry : read(input, kind)) {
    const auto map = entry.read();
    if (!map) return {};
    for (const Part& layer : map->layers) {
      if (layer.cells) layers.push_back(only_cells(*layer.cells, map->draw));
    }
    if (layers.size() > 1) break;
  }
  if (layers.size() == 1) return ready(std::move(layers.front()));
  throw InputError(Location::in_file(files_->name_of(input)), "not-comparable",
                   "an .stm file is one tile layer, and this has {}",
                   layers.empty() ? "none" : "several");
}

Contents ContentsReader::read_stm(const Path& input, bool decode) {
  map::StmWords stored{*files_, input};
  const image::Size size = stored.size();
  auto tiles =
      decode ? grid_of(map::open_stm(*files_, input, {.flips = options_->flips}, *diagnostics_))
             : grid_of(std::move(stored));
  const formats::Options look{.stm = options_->stm_look, .flips = options_->flips};
  const auto draw = [input, look, images = images_](Diagnostics& found) {
    return formats::Opener{*images, look}.open({&input, 1}, found);
  };
  Contents contents =
      only_cells({std::move(tiles), {.cell = look.stm ? look.stm->tile : image::Size{}}}, draw);
  // It is compared only with that of another `.stm` file.
  contents.whole.fields.set("size", Field{.text = size_text(size), .usual = std::nullopt});
  return contents;
}

bool ContentsReader::has_plain_flips(const Path& input) const {
  try {
    Diagnostics unwanted;
    map::open_stm(*files_, input, {.flips = options_->flips}, unwanted);
    return true;
  } catch (const InputError& error) {
    if (error.diagnostic().id != "ambiguous-flips") throw;
    return false;
  }
}

}  // namespace edkit::inspect
