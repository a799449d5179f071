#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/base/bytes.hpp"
#include "edkit/tiled/cells.hpp"
#include "edkit/tiled/element.hpp"

/// The encodings of a tile layer. A `holder` is the layer's `data` element, or a chunk.
/// Bad data is the `InputError` `tiled-data`.
namespace edkit::tiled {

/// The data must hold exactly `count` cells, which also bounds what it can inflate to.
std::vector<Gid> decode_cells(const Element& holder, const Element& layer, std::size_t count);
std::vector<Gid> csv_cells(const Element& holder, std::size_t count);

/// In the encoding and the compression that the `data` element states.
std::string encode_cells(std::span<const Gid> cells, const Element& data);

/// Also takes the spellings of other programs: `48.0`, or a negative number for a flipped tile.
std::optional<Gid> parse_gid(std::string_view text);

Bytes decode_base64(const Element& holder);
std::string encode_base64(ByteView bytes);

bool is_base64(const Element& layer);
/// The holder's cells as CSV, with a line for each row.
std::string csv_in_rows(const Element& holder, const Element& layer);

}  // namespace edkit::tiled
