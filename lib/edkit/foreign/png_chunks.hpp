#pragma once

#include <string_view>

#include "edkit/base/bytes.hpp"

namespace edkit::foreign {

/// The data of the first chunk of this type. Empty if there is none, or if the file is no PNG.
ByteView png_chunk(ByteView file, std::string_view type);

/// The PNG with `data` in place of that of its chunk of this type. If it has none, the chunk goes
/// before the last one.
Bytes with_png_chunk(ByteView file, std::string_view type, ByteView data);

}  // namespace edkit::foreign
