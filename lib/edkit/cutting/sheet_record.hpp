#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>

#include "edkit/base/bytes.hpp"
#include "edkit/image/geometry.hpp"

namespace edkit::cutting {

/// What a sheet says about itself, in a chunk that an editor drops when it changes the pixels.
struct SheetRecord {
  image::Size tile;
  /// It tells a blank tile from the room that is left in the last row.
  std::uint32_t tile_count = 0;
  /// The maps that were cut for the sheet, as paths from its folder.
  std::set<std::string> maps;
};

/// Empty if the file has none.
std::optional<SheetRecord> record_in(ByteView file);
/// The PNG with this record in place of any other.
Bytes with_record(ByteView png, const SheetRecord& record);

}  // namespace edkit::cutting
