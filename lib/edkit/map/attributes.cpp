#include "edkit/map/attributes.hpp"

#include <algorithm>

#include "edkit/map/stm.hpp"

namespace edkit::map {

Path attributes_path(const Path& sheet) {
  return sheet.with_extension(".tad");
}

std::vector<std::uint32_t> read_tile_attributes(Files& files, const Path& path,
                                                const Location& asked_by) {
  constexpr std::size_t word_size = sizeof(std::uint32_t);
  const auto input = files.open(path, asked_by);
  if (input->size() % word_size != 0) {
    throw InputError(Location::at_byte(files.name_of(path), input->size()), "truncated",
                     "the tile attributes are cut short: each takes 4 bytes, and the file has {}",
                     input->size());
  }
  Bytes bytes(std::min<std::uint64_t>(input->size(), stm_tile_count * word_size));
  input->read(0, bytes);
  std::vector<std::uint32_t> words;
  for (std::size_t at = 0; at < bytes.size(); at += word_size) {
    words.push_back(load_le32(bytes, at));
  }
  return words;
}

void set_attributes(std::span<const std::uint32_t> attributes, TileRange range,
                    std::vector<Tile>& tiles) {
  for (std::size_t index = 0; index < attributes.size() && index < range.count; ++index) {
    tiles[range.first + index].attributes = attributes[index];
  }
}

}  // namespace edkit::map
