#include <algorithm>
#include <cmath>
#include <set>

#include "edkit/base/limits.hpp"
#include "edkit/bridge/export.hpp"
#include "edkit/bridge/notes.hpp"
#include "edkit/bridge/pose.hpp"
#include "edkit/bridge/snapshot.hpp"
#include "edkit/bridge/tiled_bridge.hpp"
#include "edkit/ship/writing.hpp"

namespace edkit::bridge {
namespace {

using tiled::Element;

class SceneExport {
 public:
  SceneExport(const scene::Scene& scene, const Destination& target, MadeImages made,
              image::ImageCache& images, Losses& losses)
      : scene_(&scene),
        files_(&images.files()),
        losses_(&losses),
        tilesets_(scene, target, made, images) {
    grid_.tile = scene.layers.empty() ? scene::Layer{}.tile : scene.layers.front().tile;
    grid_.cells = {image::ceil_div(scene.size.width, grid_.tile.width),
                   image::ceil_div(scene.size.height, grid_.tile.height)};
    for (const scene::Object& object : scene.objects) {
      if (suits_tiled(object.id)) next_id_ = std::max<std::int64_t>(next_id_, object.id + 1);
    }
  }

  /// `can_return` adds the snapshot that a return is merged against.
  Element build(bool can_return) && {
    scene::leave_behind(scene_->extras, *losses_);
    std::vector<Element> layers;
    for (const scene::Layer& layer : scene_->layers) {
      if (!layer.map.exists()) continue;
      layers.push_back(export_layer(layer, *scene_, grid_, tilesets_, next_id_, *files_,
                                    losses_->diagnostics()));
    }
    layers.push_back(object_layer());

    Element map = map_header();
    map.set("nextlayerid", layers.size() + 1).set("nextobjectid", next_id_);
    NoteWriter notes = scene_notes();
    tilesets_.finish(map, notes);
    if (can_return) notes.text("base", pack_snapshot(*scene_, *files_));
    notes.attach_to(map);
    for (std::size_t i = 0; i < layers.size(); ++i) {
      layers[i].attributes.insert(layers[i].attributes.begin(), {"id", std::to_string(i + 1)});
      map.children.push_back(std::move(layers[i]));
    }
    return map;
  }

 private:
  /// Tiled's ids start at 1, and must leave room for the objects that a user adds.
  static bool suits_tiled(std::int32_t id) { return id > 0 && id < INT32_MAX / 2; }

  Element map_header() const {
    Element map{"map"};
    map.set("version", "1.8")
        .set("orientation", "orthogonal")
        .set("renderorder", "right-down")
        .set("width", grid_.cells.width)
        .set("height", grid_.cells.height)
        .set("tilewidth", grid_.tile.width)
        .set("tileheight", grid_.tile.height)
        .set("infinite", 0);
    if (std::ranges::any_of(scene_->layers,
                            [](auto& it) { return it.parallax != scene::unit_pair; })) {
      map.set("parallaxoriginx", parallax_origin.x).set("parallaxoriginy", parallax_origin.y);
    }
    return map;
  }

  NoteWriter scene_notes() {
    NoteWriter notes;
    notes.text("name", scene_->name);
    if (scene_->index) notes.integer("index", *scene_->index);
    if (scene_->iol_numbers == scene::IolNumbers::floating) notes.flag("floats", true);
    const auto [width, height] = scene_->size;
    if (width % grid_.tile.width != 0 || height % grid_.tile.height != 0) {
      notes.integers("size", {width, height});
    }
    for (const scene::Prefab& prefab : scene_->prefabs) {
      NoteWriter record;
      record.integer("number", prefab.number);
      if (prefab.is_numbered) record.flag("numbered", true);
      write_fields(prefab, {}, record);
      notes.text("prefab:" + prefab.name, record.as_lines());
      if (const scene::Bitmap* bitmap = picture_of(prefab)) tilesets_.offer(prefab, *bitmap);
    }
    return notes;
  }

  /// Null if the fields show nothing that Tiled could.
  const scene::Bitmap* picture_of(const scene::Fields& fields) const {
    const scene::Bitmap* bitmap = scene_->find_bitmap(fields.bitmap);
    if (bitmap == nullptr || !bitmap->image.exists()) return nullptr;
    const auto [corner, size, rotation, flips] = pose_of(fields);
    const double reach = std::max({std::abs(corner.x), std::abs(corner.y), size.x, size.y});
    return size.x > 0 && size.y > 0 && reach <= limits::tiled_coordinate ? bitmap : nullptr;
  }

  Element object_layer() {
    Element layer{"objectgroup"};
    layer.set("name", "objects").set("draworder", "index");
    for (const scene::Object& object : scene_->objects)
      layer.children.push_back(object_for(object));
    return layer;
  }

  Element object_for(const scene::Object& object) {
    Element element{"object"};
    NoteWriter notes;
    const bool keeps_id = suits_tiled(object.id) && used_ids_.insert(object.id).second;
    element.set("id", keeps_id ? object.id : next_id_++);
    if (!keeps_id) notes.integer("id", object.id);
    if (!object.name.empty()) element.set("name", object.name);
    notes.properties(object.properties);

    const scene::Prefab* prefab = scene_->find_prefab(object.prefab);
    if (prefab != nullptr) {
      element.set("type", prefab->name);
    } else {
      notes.integer("prefab-number", object.stored ? object.stored->prefab_number : 0);
    }
    scene::Fields base = inherited_fields(prefab);
    const scene::Bitmap* bitmap = picture_of(object);
    if (bitmap != nullptr) {
      base.bitmap = object.bitmap;
      base.rect = object.rect;
    }
    const auto implied = bitmap != nullptr ? as_tile(object, *bitmap, base, element)
                                           : as_point(object, base, element);
    // Most objects need no note of their geometry, because what Tiled shows gives it back.
    if (implied && implied->position == object.position && implied->flip == object.flip &&
        implied->transform == object.transform) {
      base = *implied;
    }
    write_fields(object, base, notes);
    notes.attach_to(element);
    return element;
  }

  std::optional<scene::Fields> as_tile(const scene::Object& object, const scene::Bitmap& bitmap,
                                       const scene::Fields& base, Element& element) {
    const Pose pose = pose_of(object);
    element.set("gid", tilesets_.for_sprite(bitmap, object.rect) | tiled::gid_flags(pose.flips))
        .set("x", pose.corner.x)
        .set("y", pose.corner.y)
        .set("width", pose.size.x)
        .set("height", pose.size.y);
    if (pose.rotation != 0) element.set("rotation", pose.rotation);
    return in_pose(base, pose);
  }

  static std::optional<scene::Fields> as_point(const scene::Object& object,
                                               const scene::Fields& base, Element& element) {
    const map::Vector point{1.0 * object.position.x.floor(), 1.0 * object.position.y.floor()};
    element.set("x", point.x).set("y", point.y).add("point");
    return at_point(base, point);
  }

  const scene::Scene* scene_;
  Files* files_;
  Losses* losses_;
  TilesetExport tilesets_;
  MapGrid grid_;
  std::int64_t next_id_ = 1;
  std::set<std::int32_t> used_ids_;
};

}  // namespace

void write_tiled(const scene::Scene& scene, const Destination& target, ship::Notation notation,
                 image::ImageCache& images, Losses& losses) {
  ship::write_tree(SceneExport{scene, target, MadeImages::beside, images, losses}.build(true),
                   scene.file, target, notation, images.files(), losses);
}

void write_tiled(const tiled::Document& document, const Destination& target,
                 ship::Notation notation, Files& files, Losses& losses) {
  const ship::Relocation relocation{target.path, document.project.get(), files,
                                    losses.diagnostics()};
  ship::write_document(relocation.copy(*document.root, document.file), document, target, notation,
                       files, losses);
}

tiled::Document to_tiled(const scene::Scene& scene, image::ImageCache& images, Losses& losses) {
  Files& files = images.files();
  const Destination place{scene.file};
  return tiled::read_tree(
      SceneExport{scene, place, MadeImages::embedded, images, losses}.build(false), place.path,
      files, losses.diagnostics());
}

}  // namespace edkit::bridge
