#pragma once

#include <cstdint>
#include <map>
#include <string_view>

#include "edkit/ship/relocation.hpp"

/// Tiled's files leave out what a thing inherits, and few engines fill it in. The functions here
/// write it out. All elements that are passed in have paths that lead from the output.
namespace edkit::ship {

/// An element's class. On objects and tiles, Tiled 1.9 calls it `class` and other versions `type`.
std::string_view class_of(const tiled::Element& element);

/// Gives an instance each value of its template's object that it does not override, except the
/// tile.
void detach(tiled::Element& instance, const tiled::Element& base);

class ClassResolver {
 public:
  /// `project` may be null.
  ClassResolver(const tiled::ProjectSettings* project, const Relocation& relocation)
      : project_(project), relocation_(&relocation) {}

  /// Gives an object its tile's class if it has none, and its tile's properties beneath its own.
  void inherit_from_tile(tiled::Element& object, const tiled::Element& tile);
  /// Gives everything in the tree the defaults of its class beneath its own properties, and each
  /// value of a class its missing members.
  void resolve(tiled::Element& element);

 private:
  void inherit(tiled::Element& heir, const tiled::Element& source);

  const tiled::ProjectSettings* project_;
  const Relocation* relocation_;
  std::map<const tiled::ClassType*, tiled::Element> classes_;
  std::uint64_t inherited_bytes_ = 0;
};

}  // namespace edkit::ship
