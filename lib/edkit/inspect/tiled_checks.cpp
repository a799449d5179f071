#include "edkit/inspect/tiled_checks.hpp"

#include <map>
#include <tuple>
#include <vector>

#include "edkit/base/letter_case.hpp"
#include "edkit/inspect/boxes.hpp"
#include "edkit/map/decoding.hpp"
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

/// The reader finds the files that it needs in any letter case, and warns. These are the others.
void check_case(const tiled::Element& element, CaseFinder& finder, const Files& files,
                Diagnostics& diagnostics) {
  for (const tiled::Element& child : element.children)
    check_case(child, finder, files, diagnostics);
  const tiled::Attribute* reference =
      element.get("type") == "file" ? element.find("value") : nullptr;
  if (reference == nullptr || reference->value.empty() || !reference->at) return;
  const Path from = reference->at.source->name();
  const Path file = tiled::resolve(reference->value, from);
  if (files.kind(file) != FileKind::missing) return;
  if (const Path found = finder.respell(file); files.is_file(found)) {
    diagnostics.add(case_mismatch(reference->at, tiled::reference_to(found, from, files)));
  }
}

}  // namespace

void check_tiled(const tiled::Document& document, image::ImageCache& images,
                 const tiled::ReadOptions& options, UsedFiles& used, Diagnostics& diagnostics) {
  TiledChecks{document, used, diagnostics}.run();
  CaseFinder finder{images.files()};
  check_case(*document.root, finder, images.files(), diagnostics);
  for (const auto& root : document.referenced)
    check_case(*root, finder, images.files(), diagnostics);
  // Drawing finds the missing images, and the tiles that no tileset has.
  map::verify_sheets(tiled::to_map(document, images, diagnostics, options), diagnostics);
}

}  // namespace edkit::inspect
