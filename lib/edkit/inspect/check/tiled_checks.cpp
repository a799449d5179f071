#include "edkit/inspect/check/tiled_checks.hpp"

#include <algorithm>

#include "edkit/base/text.hpp"
#include "edkit/tiled/drawing.hpp"
#include "edkit/tiled/paths.hpp"
#include "edkit/tiled/placement.hpp"

namespace edkit::inspect {
namespace {

/// Tiled knows the parts of an automapping rule by the names of their layers, such as
/// `inputnot_Ground` and `output2_Walls`.
bool holds_automapping_rules(const tiled::Document& document) {
  bool has_input = false;
  bool has_output = false;
  tiled::for_each_layer(document.layers, [&](const tiled::Layer& layer) {
    const std::string name = to_lower(layer.name);
    if (name.find('_') == std::string::npos) return;
    has_input |= name.starts_with("input");
    has_output |= name.starts_with("output");
  });
  return has_input && has_output;
}

/// By the tileset's place in the document.
std::vector<bool> shown_tilesets(const tiled::Document& document) {
  std::vector<bool> shown(document.tilesets.size());
  tiled::Gid last = 0;
  const auto note_run = [&](image::Point /*first*/, std::span<const tiled::Gid> gids) {
    for (const tiled::Gid gid : gids) {
      if (gid == 0 || std::exchange(last, gid) == gid) continue;
      if (const auto tile = document.tile_of(gid)) shown[tile->tileset] = true;
    }
  };
  tiled::for_each_layer(document.layers, [&](const tiled::Layer& layer) {
    if (layer.cells) layer.cells->for_each_run(layer.cells->bounds(), note_run);
    for (const tiled::Object& object : layer.objects) {
      if (object.tile) shown[object.tile->tileset] = true;
    }
  });
  return shown;
}

std::string key_of(const tiled::Tileset& tileset, const Files& files) {
  if (!tileset.file.empty()) return files.identity(tileset.file);
  const bool has_file = tileset.picture && !tileset.picture->file.empty();
  return fmt::format("{}\n{}", tileset.name, has_file ? files.identity(tileset.picture->file) : "");
}

/// One that came from a scene offers a prefab for placing, and is the project's to judge.
bool is_idle_tileset(const tiled::Tileset& tileset, bool is_shown) {
  return !is_shown && tileset.first_gid != 0 && !tileset.is_from_scene && !tileset.unread;
}

void check_for_unneeded_tilesets(const MapCheck& check) {
  for (std::size_t index = 0; index < check.document.own_tilesets; ++index) {
    const tiled::Tileset& tileset = check.document.tilesets[index];
    if (!is_idle_tileset(tileset, check.facts.tilesets[index].is_shown)) continue;
    check.diagnostics.warning(listed_at(tileset, check.document), "unneeded-tileset",
                              "no cell or object of this map uses the tileset '{}'", tileset.name);
  }
}

/// edkit can draw such a file, but Tiled refuses to open it.
void check_encoding(const tiled::Element& root, Diagnostics& diagnostics) {
  const Source* source = root.at.source;
  if (source == nullptr || is_utf8(source->text())) return;
  const std::vector<std::string_view> lines = split(source->text(), '\n');
  diagnostics.error(source->span_of(*std::ranges::find_if_not(lines, is_utf8)), "text-encoding",
                    "this line is not UTF-8; save the file as UTF-8");
}

bool is_remote(std::string_view reference) {
  return reference.find("://") != std::string_view::npos &&
         !to_lower(reference).starts_with("file:");
}

}  // namespace

MapFacts facts_of(const tiled::Document& document, const Files& files) {
  MapFacts facts;
  if (document.orientation == tiled::Orientation::orthogonal && !document.infinite) {
    facts.bounds = tiled::grid_bounds(document);
  }
  const auto note = [&](const std::optional<tiled::Picture>& picture) {
    if (picture && !picture->file.empty()) facts.images.push_back(picture->file);
  };
  tiled::for_each_layer(document.layers, [&](const tiled::Layer& layer) { note(layer.picture); });

  const std::vector<bool> shown = shown_tilesets(document);
  const bool is_level = !holds_automapping_rules(document);
  for (std::size_t index = 0; index < shown.size(); ++index) {
    const tiled::Tileset& tileset = document.tilesets[index];
    note(tileset.picture);
    for (const auto& [id, tile] : tileset.tiles) note(tile.picture);
    facts.tilesets.push_back({key_of(tileset, files), std::string{tileset.name}, shown[index]});
    if (is_level && tileset.file.empty() && is_idle_tileset(tileset, shown[index])) {
      const Span at = tileset.element->at;
      facts.tilesets.back().idle_at = at ? at : Location::in_file(files.name_of(document.file));
    }
  }
  return facts;
}

void check_tiled(const MapCheck& check, const tiled::ReadOptions& options) {
  check_encoding(*check.document.root, check.diagnostics);
  for (const auto& root : check.document.referenced) check_encoding(*root, check.diagnostics);
  check_tilesets(check);
  if (!holds_automapping_rules(check.document)) {
    check_ids(check);
    check_objects(check);
    check_file_properties(check);
    if (check.document.project) check_custom_types(check);
    if (check.settings.is_on("unneeded-tileset")) check_for_unneeded_tilesets(check);
  }
  // Drawing finds the missing images, and the tiles that no tileset has.
  tiled::to_map(check.document, check.images, check.diagnostics, options);
}

void check_file_properties(const MapCheck& check) {
  const Files& files = check.images.files();
  tiled::CaseChecker cases{files, check.diagnostics};
  const auto check_property = [&](const tiled::Element& property) {
    if (!is_property(property) || property.get("type") != "file") return;
    const std::string_view reference = property.get("value");
    const Span at = span_of(property, "value");
    if (!at || reference.empty() || is_remote(reference) || tiled::is_built_in(reference)) return;
    const Path from = at.source->name();
    const Path file = cases.on_disk(tiled::resolve(reference, from), from, at);
    if (files.kind(file) == FileKind::missing) {
      check.diagnostics.warning(at, "property-file-missing", "{} names '{}', which does not exist",
                                property_title(property), file.string());
    }
  };
  for_each_element(*check.document.root, check_property);
  for (const auto& root : check.document.referenced) for_each_element(*root, check_property);
}

std::string_view class_of(const tiled::Object& object, const tiled::Document& document) {
  if (!object.class_name.empty() || !object.tile) return object.class_name;
  const tiled::Tile* tile = document.describe(*object.tile);
  return tile != nullptr ? tile->class_name : std::string_view{};
}

Span span_of(const tiled::Element& element, std::string_view attribute) {
  const tiled::Attribute* found = element.find(attribute);
  return found != nullptr && found->at ? found->at : element.at;
}

Span listed_at(const tiled::Tileset& tileset, const tiled::Document& document) {
  if (tileset.file.empty()) return tileset.element->at;
  for (const tiled::Element& child : document.root->children) {
    if (child.name == "tileset" && parse_integer(child.get("firstgid")) == tileset.first_gid) {
      return child.at;
    }
  }
  return document.root->at;
}

std::string property_title(const tiled::Element& property) {
  if (property.name == "item") return "the item";
  return fmt::format("the property '{}'", property.get("name"));
}

}  // namespace edkit::inspect
