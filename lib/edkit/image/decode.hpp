#pragma once

#include <cstdint>

#include "edkit/base/bytes.hpp"
#include "edkit/base/files.hpp"
#include "edkit/base/location.hpp"
#include "edkit/image/image.hpp"

namespace edkit::image {

/// Decodes a PNG, JPEG, GIF, WebP, BMP or PCX, told apart by their first bytes. Gamma and colour
/// profiles are ignored, and a pixel with alpha 0 comes out as 0, 0, 0, 0.
/// Anything else, or a damaged file, is the `InputError` `bad-image` at `where`.
Image decode(ByteView bytes, const Location& where);

/// Whether a name is like that of a file which `decode` reads.
bool has_image_ending(const Path& path);

/// The size from the header, without decoding any pixel. A fault in the file is reported there,
/// with a note at `asked_by`.
Size read_image_size(Files& files, const Path& path, const Location& asked_by = {});

/// The size of an image about to be held in memory. Past `limits::image_pixels` it is the
/// `InputError` `limit`.
Size check_size(std::uint64_t width, std::uint64_t height, const Location& where);

/// The same for the pixels of all the images of one map, and `limits::map_image_pixels`.
void check_total_size(std::uint64_t pixels, const Location& where);

}  // namespace edkit::image
