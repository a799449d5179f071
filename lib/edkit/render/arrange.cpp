#include "edkit/render/arrange.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "edkit/base/text.hpp"
#include "edkit/render/choices.hpp"
#include "edkit/render/paint/overlay.hpp"
#include "edkit/render/paint/shade.hpp"
#include "edkit/render/timeline.hpp"

namespace edkit::render {
namespace {

using map::Layer;
using map::Vector;

std::set<const Layer*> find_layers(const map::Map& map, const std::vector<std::string>& names) {
  std::set<const Layer*> found;
  for (const std::string& name : names) {
    for (const Layer* layer : layers_called(map, name)) found.insert(layer);
  }
  return found;
}

struct Selection {
  std::set<const Layer*> shown;
  std::set<const Layer*> hidden;
  bool objects;
};

void inherit(Layer& layer, const Layer& group) {
  layer.visible = layer.visible && group.visible;
  layer.offset = layer.offset + group.offset;
  layer.parallax = layer.parallax * group.parallax;
  layer.opacity *= group.opacity;
  layer.tint = multiply(layer.tint, group.tint);
}

void flatten(std::vector<Layer>& layers, const Layer& parent, const Selection& selection,
             std::vector<Layer>& flat) {
  for (Layer& layer : layers) {
    if (selection.hidden.contains(&layer)) continue;
    inherit(layer, parent);
    layer.visible = layer.visible || selection.shown.contains(&layer);
    const bool is_objects = std::holds_alternative<map::SpriteLayer>(layer.content);
    if (auto* group = std::get_if<map::Group>(&layer.content)) {
      flatten(group->layers, layer, selection, flat);
    } else if (layer.visible && (selection.objects || !is_objects)) {
      flat.push_back(std::move(layer));
    }
  }
}

bool is_left_out(const map::Sprite& object, const Options& options) {
  const auto is_named = [&](const std::string& name) {
    return equal_ignoring_case(object.name, name);
  };
  return object.cell.empty() || (object.is_shape && !options.shapes) ||
         std::ranges::any_of(options.hide_objects, is_named) ||
         (!options.show_objects.empty() && std::ranges::none_of(options.show_objects, is_named));
}

/// How far a layer lags behind the camera.
Vector parallax_shift(const map::Map& map, Vector parallax, image::Rect view) {
  const Vector corner = map::vector_of(view.origin());
  if (map.parallax_origin) {
    const Vector center = corner + Vector{view.width / 2.0, view.height / 2.0};
    return (center - *map.parallax_origin) * (Vector{1, 1} - parallax);
  }
  const Vector scroll = corner * parallax;
  return corner - Vector{std::trunc(scroll.x), std::trunc(scroll.y)};
}

}  // namespace

map::Map arrange(map::Map map, const Options& options) {
  const Selection selection{find_layers(map, options.show_layers),
                            find_layers(map, options.hide_layers), options.objects};
  std::vector<Layer> flat;
  flatten(map.layers, Layer{.visible = options.show_layers.empty()}, selection, flat);
  map.layers = std::move(flat);
  if (const auto composite = std::exchange(map.composite, nullptr)) {
    composite(map, options.animate ? std::nullopt : std::optional{options.time});
  }

  for (Layer& layer : map.layers) {
    if (auto* objects = std::get_if<map::SpriteLayer>(&layer.content)) {
      std::erase_if(objects->sprites,
                    [&](const map::Sprite& object) { return is_left_out(object, options); });
    }
    if (options.view) {
      layer.offset = layer.offset + parallax_shift(map, layer.parallax, *options.view);
    }
  }
  if (options.attributes) add_attribute_overlay(map);
  if (options.collisions) add_collision_overlay(map);
  if (options.grid) add_grid_overlay(map);
  if (!options.animate) stop_animations(map, options.time);
  return map;
}

}  // namespace edkit::render
