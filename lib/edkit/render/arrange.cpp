#include "edkit/render/arrange.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/suggestion.hpp"
#include "edkit/base/text.hpp"
#include "edkit/render/paint/shade.hpp"

namespace edkit::render {
namespace {

using map::Layer;
using map::Vector;

struct NumberedLayer {
  const Layer* layer;
  std::int64_t number;
};

void number_layers(const std::vector<Layer>& layers, std::vector<NumberedLayer>& list) {
  for (const Layer& layer : layers) {
    const std::int64_t next = list.empty() ? 0 : list.back().number + 1;
    list.push_back({&layer, layer.number ? *layer.number : next});
    if (const auto* group = std::get_if<map::Group>(&layer.content)) {
      number_layers(group->layers, list);
    }
  }
}

std::vector<NumberedLayer> all_layers(const map::Map& map) {
  std::vector<NumberedLayer> list;
  number_layers(map.layers, list);
  return list;
}

/// A name wins over a number, since layers are often named "1" and "2".
std::vector<NumberedLayer> layers_called(const map::Map& map, std::string_view name) {
  std::vector<NumberedLayer> list = all_layers(map);
  const auto is_named = [&](NumberedLayer each) {
    return equal_ignoring_case(each.layer->name, name);
  };
  const bool by_name = std::ranges::any_of(list, is_named);
  std::erase_if(list, [&](NumberedLayer each) {
    return by_name ? !is_named(each) : each.number != parse_integer(name);
  });
  return list;
}

InputError unknown_layer(const map::Map& map, std::string_view name) {
  Suggestion suggestion{name};
  std::vector<std::string> known;
  for (const auto& [layer, number] : all_layers(map)) {
    suggestion.consider(layer->name);
    known.push_back(fmt::format("{} '{}'", number, layer->name));
  }
  Diagnostic error{Severity::error, "unknown-layer", Location::in_file(map.name),
                   fmt::format("there is no layer '{}'{}", name, suggestion.hint())};
  if (!known.empty()) error.note(error.location, "the layers are {}", join(known, ", "));
  return InputError{std::move(error)};
}

std::set<const Layer*> find_layers(const map::Map& map, const std::vector<std::string>& names) {
  std::set<const Layer*> found;
  for (const std::string& name : names) {
    const std::vector<NumberedLayer> matches = layers_called(map, name);
    if (matches.empty()) throw unknown_layer(map, name);
    for (const NumberedLayer& match : matches) found.insert(match.layer);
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

/// A frame is still shown at the very millisecond that it ends.
std::uint32_t frame_at(const std::vector<map::Frame>& frames, std::uint64_t time) {
  std::uint64_t period = 0;
  for (const map::Frame& frame : frames) period += frame.milliseconds;
  if (time > period && period > 0) time = ((time - 1) % period) + 1;
  for (const map::Frame& frame : frames) {
    if (time <= frame.milliseconds) return frame.tile;
    time -= frame.milliseconds;
  }
  return frames.front().tile;
}

/// A sprite keeps its size when its frames differ in theirs.
void stretch(map::Sprite& sprite, image::Rect from, image::Rect to) {
  if (from.size() == to.size() || from.empty() || to.empty()) return;
  Vector growth{static_cast<double>(to.width) / from.width,
                static_cast<double>(to.height) / from.height};
  if ((sprite.cell.flips() & map::flip_transpose) != 0) std::swap(growth.x, growth.y);
  sprite.pivot = sprite.pivot * growth;
  sprite.scale = {sprite.scale.x / growth.x, sprite.scale.y / growth.y};
}

void stop_animations(map::Map& map, std::uint64_t time) {
  const auto is_still = [](const map::Tile& tile) { return tile.frames.empty(); };
  if (std::ranges::all_of(map.tiles, is_still)) return;

  std::vector<map::Tile> stills;
  for (const map::Tile& tile : map.tiles) {
    const std::size_t shown = is_still(tile) ? stills.size() : frame_at(tile.frames, time);
    map::Tile& still = stills.emplace_back(map.tile(shown));
    still.attributes = tile.attributes;
    still.frames.clear();
  }
  for (Layer& layer : map.layers) {
    auto* objects = std::get_if<map::SpriteLayer>(&layer.content);
    if (objects == nullptr) continue;
    for (map::Sprite& sprite : objects->sprites) {
      const std::uint32_t tile = sprite.cell.tile();
      if (tile < stills.size()) stretch(sprite, map.tiles[tile].source, stills[tile].source);
    }
  }
  map.tiles = std::move(stills);
}

}  // namespace

Options SharedLayerNames::options_for(const map::Map& map) {
  Options own = options_;
  const std::scoped_lock lock{mutex_};
  for (const NumberedLayer& each : all_layers(map)) layer_names_.insert(each.layer->name);
  for (std::vector<std::string>* names : {&own.show_layers, &own.hide_layers}) {
    std::erase_if(*names,
                  [&](const std::string& name) { return layers_called(map, name).empty(); });
    found_.insert(names->begin(), names->end());
  }
  if (own.show_layers.empty()) own.show_layers = options_.show_layers;
  return own;
}

void SharedLayerNames::report_unknown(Diagnostics& diagnostics) const {
  for (const std::vector<std::string>* names : {&options_.show_layers, &options_.hide_layers}) {
    for (const std::string& name : *names) {
      if (found_.contains(name)) continue;
      diagnostics.error({}, "unknown-layer", "no map has a layer '{}'{}", name,
                        did_you_mean(name, layer_names_));
    }
  }
}

map::Map arrange(map::Map map, const Options& options) {
  const Selection selection{find_layers(map, options.show_layers),
                            find_layers(map, options.hide_layers), options.objects};
  std::vector<Layer> flat;
  flatten(map.layers, Layer{.visible = selection.shown.empty()}, selection, flat);
  map.layers = std::move(flat);

  if (options.view) {
    for (Layer& layer : map.layers) {
      layer.offset = layer.offset + parallax_shift(map, layer.parallax, *options.view);
    }
  }
  stop_animations(map, options.time);
  return map;
}

}  // namespace edkit::render
