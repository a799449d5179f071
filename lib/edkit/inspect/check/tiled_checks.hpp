#pragma once

#include <string>
#include <vector>

#include "edkit/image/image_cache.hpp"
#include "edkit/inspect/check/settings.hpp"
#include "edkit/tiled/reader.hpp"

/// The checks that need only one Tiled map.
namespace edkit::inspect {

/// A tileset as one map has it.
struct TilesetUse {
  /// Equal for one tileset in different maps.
  std::string key;
  std::string name;
  bool is_shown = false;
  /// Set if it is embedded in a level that does not show it.
  std::optional<Location> idle_at;
};

/// What the checks across maps need to know of one.
struct MapFacts {
  /// Empty unless its cells fill a rectangle.
  image::Rect bounds;
  std::vector<Path> images;
  std::vector<TilesetUse> tilesets;
};

MapFacts facts_of(const tiled::Document& document, const Files& files);

/// What each check of a map works with.
struct MapCheck {
  const tiled::Document& document;
  const MapFacts& facts;
  const Settings& settings;
  image::ImageCache& images;
  Diagnostics& diagnostics;
};

/// Runs those below that apply to the map.
void check_tiled(const MapCheck& check, const tiled::ReadOptions& options);

void check_ids(const MapCheck& check);
void check_objects(const MapCheck& check);
void check_tilesets(const MapCheck& check);
void check_file_properties(const MapCheck& check);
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

inline bool is_property(const tiled::Element& element) {
  return element.name == "property" || element.name == "item";
}

/// "the property 'speed'", or "the item" of a list.
std::string property_title(const tiled::Element& property);

}  // namespace edkit::inspect
