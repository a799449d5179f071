#pragma once

#include <cstddef>
#include <optional>

#include "edkit/base/disk.hpp"
#include "edkit/render/picture.hpp"
#include "edkit/render/pixel_format.hpp"

namespace edkit::render {

/// The general path: paints bands of any picture and hands them to a general compressor. Without a
/// `format`, it first paints the picture once to find it.
void encode_scanlines(const Picture& picture, std::optional<PixelFormat> format,
                      const Encoding& encoding, Output& output);

/// The bytes that an ordinary PNG writer would spend on some rows: RGBA, the adaptive filter, and
/// the usual level of compression.
std::size_t ordinary_size(const Picture& picture, int top, int count);

}  // namespace edkit::render
