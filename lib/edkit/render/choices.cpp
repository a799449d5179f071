#include "edkit/render/choices.hpp"

#include <algorithm>

#include "edkit/base/suggestion.hpp"
#include "edkit/base/text.hpp"

namespace edkit::render {
namespace {

struct NumberedLayer {
  const map::Layer* layer;
  std::int64_t number;
};

void number_layers(const std::vector<map::Layer>& layers, std::vector<NumberedLayer>& list) {
  for (const map::Layer& layer : layers) {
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

std::vector<std::string> both(std::vector<std::string> shown,
                              const std::vector<std::string>& hidden) {
  shown.insert(shown.end(), hidden.begin(), hidden.end());
  return shown;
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

}  // namespace

std::vector<const map::Layer*> layers_called(const map::Map& map, std::string_view name) {
  std::vector<const map::Layer*> named;
  std::vector<const map::Layer*> numbered;
  for (const auto& [layer, number] : all_layers(map)) {
    if (equal_ignoring_case(layer->name, name)) named.push_back(layer);
    if (number == parse_integer(name)) numbered.push_back(layer);
  }
  // A name wins over a number, since layers are often named "1" and "2".
  return named.empty() ? numbered : named;
}

void check_names(const map::Map& map, const Options& options, Diagnostics& diagnostics) {
  const Location where = Location::in_file(map.name);
  SharedNames names{options};
  names.add(map);
  for (const std::string& name : both(options.show_layers, options.hide_layers)) {
    if (!names.layers_.found.contains(name)) throw unknown_layer(map, name);
  }
  for (const std::string& name : both(options.show_objects, options.hide_objects)) {
    if (options.allow_unknown_objects || names.objects_.found.contains(name)) continue;
    throw InputError(where, "unknown-object", "there is no object '{}'{}", name,
                     did_you_mean(name, names.objects_.all));
  }
  names.warn_of_shapes(where, diagnostics);
}

void SharedNames::add_contents(const map::Layer& layer, const std::string& name) {
  if (const auto* group = std::get_if<map::Group>(&layer.content)) {
    for (const map::Layer& child : group->layers) add_contents(child, name);
  } else if (const auto* objects = std::get_if<map::SpriteLayer>(&layer.content)) {
    for (const map::Sprite& object : objects->sprites) {
      (object.is_shape ? layers_.with_shapes : layers_.with_art).insert(name);
    }
  } else {
    layers_.with_art.insert(name);
  }
}

void SharedNames::add_object(const map::Sprite& object) {
  objects_.all.insert(object.name);
  for (const auto* names : {&options_.show_objects, &options_.hide_objects}) {
    for (const std::string& name : *names) {
      if (!equal_ignoring_case(object.name, name)) continue;
      objects_.found.insert(name);
      (object.is_shape ? objects_.with_shapes : objects_.with_art).insert(name);
    }
  }
}

void SharedNames::add(const map::Map& map) {
  const bool names_objects = !options_.show_objects.empty() || !options_.hide_objects.empty();
  const std::scoped_lock lock{mutex_};
  for (const NumberedLayer& each : all_layers(map)) {
    layers_.all.insert(each.layer->name);
    const auto* objects = std::get_if<map::SpriteLayer>(&each.layer->content);
    if (objects == nullptr || !names_objects) continue;
    for (const map::Sprite& object : objects->sprites) add_object(object);
  }
  for (const std::string& name : both(options_.show_layers, options_.hide_layers)) {
    for (const map::Layer* layer : layers_called(map, name)) {
      layers_.found.insert(name);
      add_contents(*layer, name);
    }
  }
}

Options SharedNames::options_for(const map::Map& map) {
  add(map);
  Options own = options_;
  own.allow_unknown_objects = true;
  for (std::vector<std::string>* names : {&own.show_layers, &own.hide_layers}) {
    std::erase_if(*names,
                  [&](const std::string& name) { return layers_called(map, name).empty(); });
  }
  if (own.show_layers.empty()) own.show_layers = options_.show_layers;
  return own;
}

void SharedNames::report_unknown(const Location& where, Diagnostics& diagnostics) const {
  for (const std::string& name : both(options_.show_layers, options_.hide_layers)) {
    if (layers_.found.contains(name)) continue;
    diagnostics.error(where, "unknown-layer", "no map has a layer '{}'{}", name,
                      did_you_mean(name, layers_.all));
  }
  for (const std::string& name : both(options_.show_objects, options_.hide_objects)) {
    if (objects_.found.contains(name)) continue;
    diagnostics.error(where, "unknown-object", "no map has an object '{}'{}", name,
                      did_you_mean(name, objects_.all));
  }
}

void SharedNames::warn_of_shapes(const Location& where, Diagnostics& diagnostics) const {
  if (options_.shapes) return;
  const auto warn = [&](const std::vector<std::string>& shown, const Names& names,
                        std::string_view kind, std::string_view fault) {
    for (const std::string& name : shown) {
      if (!names.with_shapes.contains(name) || names.with_art.contains(name)) continue;
      diagnostics.warning(where, "only-shapes", "{} '{}' {}, and draws nothing without --shapes",
                          kind, name, fault);
    }
  };
  warn(options_.show_layers, layers_, "layer", "has only shapes");
  warn(options_.show_objects, objects_, "object", "is a shape");
}

}  // namespace edkit::render
