#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/base/bytes.hpp"
#include "edkit/tiled/element.hpp"
#include "edkit/tiled/gid.hpp"

/// The encodings of a tile layer. A `holder` is its `data` element, or one of the chunks in that.
/// Bad data is the `InputError` `tiled-data`.
namespace edkit::tiled {

/// Exactly `count` cells, so no data can inflate to more than its layer claims.
std::vector<Gid> decode_cells(const Element& holder, const Element& layer, std::size_t count);

Bytes decode_base64(const Element& holder);

bool is_base64(const Element& layer);
/// The holder's CSV again, with `line_break` between the rows.
std::string csv_in_rows(const Element& holder, const Element& layer, std::string_view line_break);

}  // namespace edkit::tiled
