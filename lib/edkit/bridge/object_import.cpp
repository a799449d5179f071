#include <algorithm>
#include <cmath>

#include "edkit/base/limits.hpp"
#include "edkit/bridge/import.hpp"
#include "edkit/bridge/pose.hpp"
#include "edkit/tiled/draw/placement.hpp"
#include "edkit/tiled/paths.hpp"

namespace edkit::bridge {
namespace {

/// False if the table is full.
bool add_prefab(const scene::Prefab& prefab, const Import& import) {
  if (import.scene.add_prefab(prefab) != nullptr) return true;
  import.losses.drop(prefab.defined_at, "'{}' is one prefab too many: a scene has {}", prefab.name,
                     scene::engine::prefabs);
  return false;
}

/// Tiled rounds an object's position to the nearest pixel, and a scene rounds it down. So the
/// fraction of a position can stay where that is the same pixel.
void keep_fraction(double in_tiled, scene::Fixed& position) {
  const double fraction = in_tiled - std::floor(in_tiled);
  if (fraction == 0 || fraction >= 0.5) return;
  position = scene::Fixed::nearest(position.floor() + fraction).value_or(position);
}

std::string title_of(const tiled::Object& object) {
  return object.name.empty() ? fmt::format("object {}", object.id)
                             : fmt::format("object {} ('{}')", object.id, object.name);
}

/// `what` continues a sentence that begins with the object.
void drop(const tiled::Object& object, std::string_view what, const Import& import) {
  import.losses.drop(object.element->at, "{} {}", title_of(object), what);
}

/// Empty if a scene can hold the object.
std::string objection_to(const tiled::Object& object, const scene::Scene& scene) {
  const std::string_view kind = object.kind();
  if (!object.visible && !scene.base) return "is hidden, and a scene has no hidden objects";
  if (kind == "tile" || kind == "point" || object.entity_size) return {};
  return fmt::format("is a shape ({}), and a scene has no shapes", kind);
}

/// The object's class, or else its tile's. With neither, the prefab is named after its template or
/// its picture.
std::string prefab_name(const tiled::Object& object, const tiled::Document& document) {
  if (!object.class_name.empty()) return std::string{object.class_name};
  const tiled::TileRef tile = *object.tile;
  const tiled::Tile* described = document.describe(tile);
  if (described != nullptr && !described->class_name.empty()) {
    return std::string{described->class_name};
  }
  const auto stem = [](const Path& file) { return file_word(file.stem().string()); };
  if (object.base) return '[' + stem(object.element->get("template")) + ']';
  if (described != nullptr && described->picture) return '[' + stem(described->picture->file) + ']';
  return fmt::format("[{}-{}]", file_word(document.tilesets[tile.tileset].name), tile.id);
}

/// Sets the bitmap and the rectangle of a tile object. False if the object is a loss.
bool show_tile(const tiled::Object& object, scene::Fields& fields, Import& import) {
  const tiled::TileRef tile = *object.tile;
  const auto still = import.art.still(tile);
  if (!still) drop(object, "shows a tile that its tileset does not have", import);
  if (tiled::is_built_in(import.document.tilesets[tile.tileset].element->get("source"))) {
    drop(object, "shows a tile that is part of Tiled, and no file", import);
  }
  if (!still || !still->has_sheet()) return false;
  const auto place = place_of(*import.document.picture_of(tile), false, import);
  if (!place) return false;
  fields.bitmap = import.scene.bitmaps[place->bitmap].name;
  fields.rect = still->source.moved(place->corner);
  import.use_tile(tile, false);
  return true;
}

/// False if the object is past the range of a scene's numbers.
bool take_place(const tiled::Object& object, map::Vector shift, const tiled::Document& document,
                scene::Fields& fields) {
  if (!object.tile) return take_point(fields, object.position + shift);
  if (std::max(fields.rect.right(), fields.rect.bottom()) > limits::scene_length) return false;
  map::Sprite sprite = tiled::place_object(object, fields.rect.size(), document);
  sprite.cell = map::Cell{0, object.tile->flips};
  sprite.position = sprite.position + shift;
  if (!take_pose(fields, pose_of(sprite, fields.rect.size()))) return false;
  if (fields.transform.on) return true;
  keep_fraction(object.position.x, fields.position.x);
  keep_fraction(object.position.y, fields.position.y);
  return true;
}

/// If `prefab` is null, the object becomes the model for a new prefab. False if there is no room.
bool join_prefab(const scene::Prefab* prefab, scene::Object& made, Import& import) {
  if (prefab == nullptr) {
    scene::Prefab added{{.bitmap = made.bitmap, .rect = made.rect}, made.prefab};
    added.defined_at = made.defined_at;
    added.is_class = true;
    return add_prefab(added, import);
  }
  const std::string class_name = std::exchange(made.prefab, prefab->name);
  if (scene::in_brackets(class_name) != scene::in_brackets(prefab->name) &&
      import.renamed_classes.insert(class_name).second) {
    import.losses.diagnostics().warning(
        made.defined_at, "renamed",
        "'{}' becomes the prefab '{}', since a scene ignores letter case", class_name,
        prefab->name);
  }
  return true;
}

void drop_what_is_left(const tiled::Object& object, scene::Fields& fields, const Import& import) {
  const auto usual = object.tile ? std::nullopt : object.entity_size;
  if (usual && map::extent_of(*usual) != object.size)
    drop(object, "has a size, and a point has none", import);
  if (object.opacity != 1) drop(object, "has an opacity, and a scene's objects have none", import);
  const auto first_free = fields.custom.lower_bound(scene::engine::custom_offset);
  if (fields.transform.on && first_free != fields.custom.begin()) {
    drop(object, "has a custom field below offset 64, where its transform now lies", import);
    fields.custom.erase(fields.custom.begin(), first_free);
  }
}

}  // namespace

void import_prefabs(NoteReader& map_notes, Import& import) {
  for (const Note& record : map_notes.take_all("prefab:")) {
    if (record.key.empty() || import.scene.find_prefab(record.key) != nullptr) {
      map_notes.refuse({"prefab", record.key, record.at}, "the only one with its name");
      continue;
    }
    NoteReader notes{record, import.losses};
    scene::Prefab prefab;
    prefab.name = record.key;
    prefab.number = notes.integer("number", 0, scene::engine::prefabs - 1).value_or(0);
    prefab.is_numbered = notes.flag("numbered").value_or(false);
    prefab.defined_at = record.at;
    notes.read_fields(import.scene, prefab);
    notes.drop_rest(fmt::format("prefab '{}'", prefab.name));
    add_prefab(prefab, import);
  }
}

void import_object(const tiled::Object& object, map::Vector shift, Import& import) {
  if (const std::string objection = objection_to(object, import.scene); !objection.empty()) {
    drop(object, objection, import);
    return;
  }
  NoteReader notes{object.all_properties(), import.losses};
  scene::Object made;
  made.defined_at = object.element->at;
  const auto next_place = std::ssize(import.scene.objects) + 1;
  made.id = notes.integer("id").value_or(static_cast<int>(object.id != 0 ? object.id : next_place));
  const auto undefined_prefab = notes.integer("prefab-number");
  const bool has_prefab = !undefined_prefab || !object.class_name.empty();
  if (has_prefab && object.class_name.empty() && !object.tile) {
    drop(object, "is a point with no class to be its prefab", import);
    return;
  }
  if (has_prefab) made.prefab = prefab_name(object, import.document);
  if (!has_prefab) made.stored = {.prefab_number = *undefined_prefab};

  const scene::Prefab* prefab = import.scene.find_prefab_like(made.prefab);
  static_cast<scene::Fields&>(made) = inherited_fields(prefab);
  // A prefab made for a class took its picture from the first object, and a point shows none.
  if (prefab != nullptr && prefab->is_class) made.bitmap.clear();
  notes.read_fields(import.scene, made);
  made.name = object.name;
  made.properties = notes.take_plain_properties();
  notes.drop_rest(title_of(object));
  if (object.tile && !show_tile(object, made, import)) return;
  if (!take_place(object, shift, import.document, made)) {
    drop(object, "is too far out or too large: a scene's fractions end at 32768", import);
  } else if (!has_prefab || join_prefab(prefab, made, import)) {
    drop_what_is_left(object, made, import);
    import.scene.objects.push_back(std::move(made));
  }
}

}  // namespace edkit::bridge
