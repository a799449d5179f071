#include <algorithm>
#include <set>

#include "edkit/base/limits.hpp"
#include "edkit/bridge/bitmap_import.hpp"
#include "edkit/bridge/import.hpp"
#include "edkit/bridge/pose.hpp"
#include "edkit/bridge/tiled_bridge.hpp"
#include "edkit/scene/engine.hpp"
#include "edkit/tiled/draw/placement.hpp"

namespace edkit::bridge {
namespace {

/// What a layer has from the groups around it, and from itself.
struct Inherited {
  map::Vector offset;
  map::Vector parallax{1, 1};
};

/// `--lossy` reads another orientation's cells as those of a plain grid.
tiled::Document as_orthogonal(tiled::Document document, Losses& losses) {
  if (document.orientation == tiled::Orientation::orthogonal) return document;
  const tiled::Attribute& orientation = *document.root->find("orientation");
  losses.drop(orientation.at, "the map is {}, and a scene is orthogonal", orientation.value);
  document.orientation = tiled::Orientation::orthogonal;
  document.grid = {.cell = document.grid.cell};
  return document;
}

class MapImport {
 public:
  explicit MapImport(Import& import)
      : import_(&import),
        notes_(import.document.properties, import.losses),
        bitmaps_(import, notes_) {}

  void run() {
    const tiled::Document& document = import_->document;
    scene::Scene& scene = import_->scene;
    if (const auto name = notes_.take("name"); name && !name->value.empty())
      scene.name = name->value;
    scene.index = notes_.integer("index", 0, scene::engine::scene_indexes - 1);
    scene.size = scene_size();
    if (notes_.flag("floats").value_or(false)) scene.iol_numbers = scene::IolNumbers::floating;
    tiled::for_each_layer(document.layers, [&](const tiled::Layer& layer) {
      const tiled::Property* map = find_property(layer.properties, "edkit:map");
      if (map != nullptr) import_->noted_maps.emplace_back(map->value);
    });
    import_prefabs(notes_, *import_);
    if (const auto base = notes_.take("base");
        base || !scene.bitmaps.empty() || !scene.prefabs.empty()) {
      scene.base = base ? base->value : "";
    }
    notes_.drop_rest("the map");
    add_layers(document.layers, {});
    number_layers();
    bitmaps_.finish();
    report_map_settings();
    import_->leave_tileset_extras();
  }

 private:
  image::Size scene_size() {
    const image::Size size = tiled::grid_bounds(import_->document).size();
    const image::Size cell = import_->document.grid.cell;
    if (std::max({size.width, size.height, cell.width, cell.height}) > limits::scene_length) {
      throw InputError(import_->document.root->at, "limit",
                       "a scene of {} x {} pixels is past the limit of {} each way", size.width,
                       size.height, limits::scene_length);
    }
    // The exact size counts only while it still ends in the map's last column or row.
    const image::Size noted = notes_.size("size", limits::scene_length).value_or(size);
    const auto exact = [](int wanted, int whole, int tile) {
      return wanted <= whole && wanted > whole - tile ? wanted : whole;
    };
    return {exact(noted.width, size.width, cell.width),
            exact(noted.height, size.height, cell.height)};
  }

  void report_map_settings() const {
    const tiled::Document& document = import_->document;
    Losses& losses = import_->losses;
    const tiled::Element& root = *document.root;
    if (document.background && document.background->a != 0) {
      losses.drop(root.find("backgroundcolor")->at,
                  "the map has a background colour, and a scene has none");
    }
    if (!root.get("class").empty())
      losses.drop(root.at, "the map has a class, and a scene has none");
    const bool has_parallax = std::ranges::any_of(import_->scene.layers, [](const auto& layer) {
      return layer.parallax != scene::unit_pair;
    });
    const map::Vector origin = document.parallax_origin;
    if (has_parallax && origin != map::Vector{} && origin != parallax_origin) {
      losses.drop(root.at, "the map has a parallax origin, and a scene's is fixed");
    }
    if (import_->first_cell != image::Point{}) {
      losses.leave_behind(root.at, fmt::format("the scene starts at the map's column {}, row {}",
                                               import_->first_cell.x, import_->first_cell.y));
    }
  }

  void drop(const tiled::Layer& layer, std::string_view what) const {
    import_->losses.drop(layer.element->at, "layer '{}' {}", layer.name, what);
  }

  void add_layers(const std::vector<tiled::Layer>& layers, Inherited outer) {
    for (const tiled::Layer& layer : layers) {
      // In a map of a scene, people hide and dim layers only to see the others.
      if (!layer.visible && !import_->scene.base) {
        drop(layer, "is hidden, and a scene has no hidden layers");
      } else if (layer.kind == tiled::LayerKind::image) {
        drop(layer, "is an image layer, and a scene has only tile layers");
      } else {
        add_layer(layer, {outer.offset + layer.offset, outer.parallax * layer.parallax});
      }
    }
  }

  void add_layer(const tiled::Layer& layer, Inherited own) {
    NoteReader notes{layer.properties, import_->losses};
    if (layer.kind == tiled::LayerKind::group) {
      add_layers(layer.layers, own);
    } else if (is_scene_layer(layer)) {
      if (!add_tile_layer(layer, own, notes)) return;
    } else if (layer.kind == tiled::LayerKind::objects) {
      add_objects(layer, own);
    } else {
      leave_empty_layer(layer, import_->losses);
    }
    notes.drop_rest(fmt::format("layer '{}'", layer.name));
    if (layer.opacity != 1 && !import_->scene.base)
      drop(layer, "has an opacity, and a scene's layers have none");
    if (layer.tint != tiled::Layer{}.tint)
      drop(layer, "has a tint, and a scene's layers have none");
    if (!layer.element->get("class").empty())
      drop(layer, "has a class, and a scene's layers have none");
    if (const auto mode = layer.element->get("mode"); !mode.empty() && mode != "normal") {
      drop(layer, "has a blend mode, and a scene's layers have none");
    }
  }

  bool add_tile_layer(const tiled::Layer& layer, Inherited own, NoteReader& notes) {
    auto& layers = import_->scene.layers;
    if (std::cmp_equal(layers.size(), scene::engine::layers)) {
      drop(layer, "is a fifth tile layer, and a scene has 4");
      return false;
    }
    auto made = import_layer(layer, notes, *import_, bitmaps_);
    if (!made) return false;
    if (const auto index = notes.integer("index", 0, scene::engine::layers - 1)) {
      noted_indexes_.insert(*index);
      indexed_layers_.push_back(layers.size());
    }
    const auto x = scene::Fixed::nearest(own.parallax.x);
    const auto y = scene::Fixed::nearest(own.parallax.y);
    if (x && y) made->parallax = {*x, *y};
    if (!x || !y) drop(layer, "has a parallax factor past 32768");
    if (own.offset != map::Vector{}) drop(layer, "has an offset, and a scene's layers have none");
    if (!import_->scene.objects.empty()) {
      drop(layer, "has its place above objects, and a scene draws its objects last");
    }
    layers.push_back(std::move(*made));
    return true;
  }

  void add_objects(const tiled::Layer& layer, Inherited own) {
    if (own.parallax != map::Vector{1, 1} && !layer.objects.empty()) {
      drop(layer, "has parallax, and a scene's objects have none");
    }
    const map::Vector shift = own.offset - import_->document.grid.corner(import_->first_cell);
    for (const tiled::Object* object : layer.objects_as_drawn()) {
      import_object(*object, shift, *import_, bitmaps_);
    }
  }

  /// Layers that changed places change numbers. A noted index counts only as far as it fits the
  /// order that the layers have now.
  void number_layers() const {
    auto& layers = import_->scene.layers;
    auto noted = noted_indexes_.begin();
    for (const std::size_t place : indexed_layers_) layers[place].index = *noted++;
    spread_indexes(layers);
  }

  Import* import_;
  NoteReader notes_;
  BitmapImport bitmaps_;
  std::multiset<int> noted_indexes_;
  /// The places of the layers that have a noted index.
  std::vector<std::size_t> indexed_layers_;
};

}  // namespace

scene::Scene to_scene(const tiled::Document& document, image::ImageCache& images, Losses& losses,
                      bool allow_missing) {
  document.report_losses(losses);
  const tiled::Document plain = as_orthogonal(document, losses);
  scene::Scene scene;
  scene.name = file_word(document.file == "-" ? "scene" : document.file.stem().string());
  scene.file = images.files().name_of(document.file);
  scene.defined_at = document.root->at;
  scene.sources = document.sources;
  tiled::Art art{plain,
                 images,
                 {.allow_missing = allow_missing, .attribute_files = true},
                 losses.diagnostics()};
  Import import{plain, images, art, losses, scene, plain.cell_bounds().origin()};
  MapImport{import}.run();
  return scene;
}

}  // namespace edkit::bridge
