#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "edkit/image/aseprite/sprite.hpp"
#include "edkit/tiled/foreign/map_builder.hpp"

namespace edkit::aseprite {

/// Turns what a sprite holds besides pixels into properties and objects: user data, tags and
/// slices. The object refers to both of its arguments.
class Annotations {
 public:
  Annotations(const image::aseprite::Sprite& sprite, tiled::MapBuilder& builder);

  /// Gives the map the sprite's user data, timing and tags. A chunk of an unknown type is a loss.
  void describe_map();
  /// Gives a layer its user data, and the user data and z-indexes of its cels.
  void describe_layer(std::size_t number, tiled::Element& layer);
  /// A `tile` element for each tile that has user data, after the tileset's own `properties`.
  std::vector<tiled::Element> describe_tileset(const image::aseprite::Tileset& tileset);
  /// Adds a layer with an object for each key of each slice, unless the sprite has no slice.
  void add_slices(std::vector<tiled::Element>& layers);

 private:
  ByteReader reader_of(ByteView body, std::string subject) const;
  void count(std::string_view text);
  tiled::Element& add_class(tiled::Element& owner, std::string_view name);
  void read_numbers(ByteReader& in, std::size_t first, std::size_t end, tiled::Element& property);
  void read_members(ByteReader& in, tiled::Element& owner, std::size_t depth);
  void read_value(ByteReader& in, unsigned type, tiled::Element& property, std::size_t depth);
  void add_user_data(const image::aseprite::UserData& all, std::size_t index,
                     tiled::Element& owner);
  void add_tags(const image::aseprite::OtherChunk& chunk);
  void add_slice(const image::aseprite::OtherChunk& chunk, tiled::Element& layer);

  const image::aseprite::Sprite* sprite_;
  tiled::MapBuilder* builder_;
  /// The names of the extensions that own properties, by their ids in the file.
  std::map<std::uint32_t, std::string_view> extensions_;
  std::uint64_t bytes_ = 0;
};

}  // namespace edkit::aseprite
