#include "edkit/convert/import.hpp"

#include "edkit/base/text.hpp"

namespace edkit::convert {

void Import::check_tile(const tiled::TileRef& tile, bool in_layer) {
  const tiled::Tile* described = document.describe(tile);
  if (described == nullptr || !checked_tiles.emplace(tile.tileset, tile.id, in_layer).second)
    return;
  const std::string owner =
      fmt::format("tile {} of tileset '{}'", tile.id, document.tilesets[tile.tileset].name);
  const Span at = described->element->at;
  NoteReader notes{described->properties, losses};
  notes.take("attributes");
  notes.drop_rest(owner);
  if (!described->animation.empty()) {
    losses.drop(at, "{} has an animation, and a scene's tiles are still", owner);
  }
  const tiled::Element* shapes = described->element->child("objectgroup");
  if (shapes != nullptr && shapes->child("object") != nullptr) {
    losses.drop(shapes->at, "{} has collision shapes, and a scene has no shapes", owner);
  }
  // On an object the class is its prefab.
  const std::string_view class_name = described->class_name;
  if (in_layer && !class_name.empty() && scene.find_prefab(class_name) == nullptr) {
    losses.drop(at, "{} has the class '{}', and a scene's tiles have none", owner, class_name);
  }
}

std::string file_word(std::string_view name) {
  constexpr std::size_t longest = 40;
  std::string word;
  for (const char c : trim(name)) {
    const auto byte = static_cast<unsigned char>(c);
    const bool continues_character = (byte & 0xC0) == 0x80;
    if (word.size() >= longest && !continues_character) break;
    const bool plain =
        byte >= 0x80 || to_lower(c) != to_upper(c) || (c >= '0' && c <= '9') || c == '_';
    word += plain ? c : '-';
  }
  return word.empty() ? "unnamed" : word;
}

}  // namespace edkit::convert
