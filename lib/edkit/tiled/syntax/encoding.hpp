#pragma once

#include <cstddef>
#include <string>
#include <string_view>

/// XML may be in UTF-16, UTF-32 or Latin-1. pugixml tells which.
namespace edkit::tiled {

/// The bytes at the start of a file that show its encoding.
constexpr std::size_t encoding_signature_size = 256;

/// Whether a file that starts so is in one of those.
bool needs_transcoding(std::string_view start);
/// pugixml could parse the bytes as they are, but a diagnostic needs the text in UTF-8 to show its
/// place. What is not XML stays as it is.
std::string to_utf8(std::string bytes);

}  // namespace edkit::tiled
