#pragma once

#include <string>

#include "edkit/image/image_cache.hpp"
#include "edkit/inspect/check/map_facts.hpp"
#include "edkit/inspect/check/settings.hpp"
#include "edkit/tiled/draw/map_images.hpp"

/// The checks that need only one Tiled map.
namespace edkit::inspect {

/// What each check of a map works with.
struct MapCheck {
  const tiled::Document& document;
  const MapFacts& facts;
  const Settings& settings;
  image::ImageCache& images;
  Diagnostics& diagnostics;
};

/// Runs every check that applies to the map, among them those below.
void check_tiled(const MapCheck& check, tiled::ReadOptions options);

void check_ids(const MapCheck& check);
void check_objects(const MapCheck& check);
void check_tilesets(const MapCheck& check, tiled::MapImages& images);
void check_custom_types(const MapCheck& check);

/// Its own or its template's, or else its tile's.
std::string_view class_of(const tiled::Object& object, const tiled::Document& document);
/// The attribute's place, or the element's if it has none.
Span span_of(const tiled::Element& element, std::string_view attribute);
/// Where a map lists one of its own tilesets.
Span listed_at(const tiled::Tileset& tileset, const tiled::Document& document);

/// Calls `visit` for an element and all that it holds, in the order of the file.
template <class Visit>
void for_each_element(const tiled::Element& element, const Visit& visit) {
  visit(element);
  for (const tiled::Element& child : element.children) for_each_element(child, visit);
}

/// The same for a map's file, and then for those of its tilesets and templates.
template <class Visit>
void for_each_element(const tiled::Document& document, const Visit& visit) {
  for_each_element(*document.root, visit);
  for (const auto& root : document.referenced) for_each_element(*root, visit);
}

inline bool is_property(const tiled::Element& element) {
  return element.name == "property" || element.name == "item";
}

/// "the property 'speed'", or "the item" of a list.
std::string property_title(const tiled::Element& property);

}  // namespace edkit::inspect
