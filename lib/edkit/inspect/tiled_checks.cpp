#include "edkit/inspect/tiled_checks.hpp"

#include <map>
#include <tuple>
#include <vector>

#include "edkit/inspect/boxes.hpp"
#include "edkit/inspect/scene_checks.hpp"
#include "edkit/tiled/drawing.hpp"
#include "edkit/tiled/paths.hpp"
#include "edkit/tiled/placement.hpp"

namespace edkit::inspect {
namespace {

class TiledChecks {
 public:
  TiledChecks(const tiled::Document& document, UsedFiles& used, Diagnostics& diagnostics)
      : document_(&document),
        used_files_(&used),
        diagnostics_(&diagnostics),
        used_(document.tilesets.size()) {}

  void run() {
    check_layers(document_->layers, {});
    for (std::size_t index = 0; index < used_.size(); ++index) {
      const tiled::Tileset& tileset = document_->tilesets[index];
      note(tileset.picture);
      for (const auto& [id, tile] : tileset.tiles) note(tile.picture);
      // One that came from a scene offers a prefab for placing, and is the project's to judge.
      if (!used_[index] && !tileset.is_from_scene && !tileset.unread &&
          index < document_->own_tilesets) {
        report_unused(tileset);
      }
    }
  }

 private:
  void check_layers(const std::vector<tiled::Layer>& layers, map::Vector group_offset) {
    for (const tiled::Layer& layer : layers) {
      const map::Vector offset = group_offset + layer.offset;
      note(layer.picture);
      if (layer.cells) note_tiles(*layer.cells);
      for (const tiled::Object& object : layer.objects) check_object(object, offset);
      check_layers(layer.layers, offset);
    }
  }

  void note(const std::optional<tiled::Picture>& picture) {
    if (picture && !picture->file.empty()) used_files_->add_image(picture->file);
  }

  void note_tiles(const tiled::Cells& cells) {
    cells.for_each_run(cells.bounds(), [&](image::Point, std::span<const tiled::Gid> gids) {
      for (const tiled::Gid gid : gids) {
        if (const auto tile = document_->tile_of(gid)) used_[tile->tileset] = true;
      }
    });
  }

  void check_object(const tiled::Object& object, map::Vector offset) {
    if (object.tile) used_[object.tile->tileset] = true;
    if (document_->infinite || !box_of(object, *document_).moved(offset).misses(bounds_)) return;
    diagnostics_->warning(object.element->at, "object-outside",
                          "object {} at {}, {} lies outside the map, which is {} x {}", object.id,
                          object.position.x, object.position.y, bounds_.width, bounds_.height);
  }

  /// The place is the map's reference to the tileset, since other maps may well use its file.
  void report_unused(const tiled::Tileset& tileset) {
    Span where = document_->root->at;
    for (const tiled::Element& child : document_->root->children) {
      if (child.name == "tileset" && child.get("firstgid") == std::to_string(tileset.first_gid)) {
        where = child.at;
      }
    }
    diagnostics_->warning(where, "unused-tileset", "no cell or object uses the tileset '{}'",
                          tileset.name);
  }

  const tiled::Document* document_;
  UsedFiles* used_files_;
  Diagnostics* diagnostics_;
  image::Rect bounds_ = tiled::grid_bounds(*document_);
  std::vector<bool> used_;
};

/// Finds the names of files that are missing only on a system that tells letter cases apart.
class Misspellings {
 public:
  Misspellings(const tiled::Document& document, const Files& files)
      : files_(&files), disk_("/", files) {
    search(*document.root);
    for (const auto& root : document.referenced) search(*root);
  }

  /// `found` and these, where each takes the place of the missing file that it explains.
  Diagnostics merged_with(const Diagnostics& found) && {
    Diagnostics all;
    for (const Diagnostic& each : found.all()) {
      const auto cause = by_place_.find(place_of(each.location));
      if (each.id == "missing-file" && cause != by_place_.end()) {
        cause->second.severity = each.severity;
      } else {
        all.add(each);
      }
    }
    for (auto& [place, mismatch] : by_place_) all.add(std::move(mismatch));
    return all;
  }

 private:
  using Place = std::tuple<std::string, std::uint32_t, std::uint32_t>;
  static Place place_of(const Location& at) { return {at.file, at.line, at.column}; }

  void search(const tiled::Element& element) {
    for (const tiled::Element& child : element.children) search(child);
    const tiled::Attribute* const reference = element.find(tiled::path_attribute(element));
    if (reference == nullptr || reference->value.empty() || !reference->at) return;
    const Path from = reference->at.source->name();
    const Path file = tiled::resolve(reference->value, from);
    if (files_->kind(file) != FileKind::missing) return;
    const scene::Asset found = disk_.find(files_->absolute(file).relative_path().string());
    if (!found.exists()) return;
    by_place_.emplace(place_of(reference->at),
                      case_mismatch(reference->at, tiled::reference_to(found.file, from, *files_)));
  }

  const Files* files_;
  scene::Locator disk_;
  std::map<Place, Diagnostic> by_place_;
};

}  // namespace

void check_tiled(const Path& file, image::ImageCache& images, const tiled::ReadOptions& options,
                 UsedFiles& used, Diagnostics& diagnostics) {
  const tiled::Document document = tiled::read_document(images.files(), file, diagnostics, options);
  TiledChecks{document, used, diagnostics}.run();
  // Drawing finds the missing images, and the tiles that no tileset has.
  tiled::to_map(document, images, diagnostics, options);
  diagnostics = Misspellings{document, images.files()}.merged_with(diagnostics);
}

}  // namespace edkit::inspect
