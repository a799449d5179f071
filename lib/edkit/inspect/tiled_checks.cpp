#include "edkit/inspect/tiled_checks.hpp"

#include <vector>

#include "edkit/inspect/boxes.hpp"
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
      if (!used_[index] && !tileset.unread && index < document_->own_tilesets)
        report_unused(tileset);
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

/// Explains a file that is missing only on a system that tells letter cases apart.
void check_spelling(const tiled::Element& element, const Files& files, scene::Locator& disk,
                    Diagnostics& diagnostics) {
  for (const tiled::Element& child : element.children)
    check_spelling(child, files, disk, diagnostics);
  const tiled::Attribute* const reference = element.find(tiled::path_attribute(element));
  if (reference == nullptr || reference->value.empty() || !reference->at) return;
  const Path file = tiled::resolve(reference->value, reference->at.source->name());
  if (files.kind(file) != FileKind::missing) return;
  const scene::Asset found =
      disk.find(files.absolute(file).lexically_normal().relative_path().native());
  if (!found.exists()) return;
  diagnostics.warning(reference->at, "case-mismatch",
                      "the file is '{}', so this name works only where letter case is ignored",
                      tiled::reference_to(found.file, reference->at.source->name(), files));
}

}  // namespace

void check_tiled(const Path& file, image::ImageCache& images, const tiled::ReadOptions& options,
                 UsedFiles& used, Diagnostics& diagnostics) {
  const tiled::Document document = tiled::read_document(images.files(), file, diagnostics, options);
  TiledChecks{document, used, diagnostics}.run();
  scene::Locator disk{"/", images.files()};
  check_spelling(*document.root, images.files(), disk, diagnostics);
  for (const auto& root : document.referenced)
    check_spelling(*root, images.files(), disk, diagnostics);
  // Drawing finds the missing images, and the tiles that no tileset has.
  tiled::to_map(document, images, diagnostics, options);
}

}  // namespace edkit::inspect
