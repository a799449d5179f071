#include <algorithm>
#include <cstdint>
#include <pugixml.hpp>

#include "edkit/tiled/syntax/syntax.hpp"

namespace edkit::tiled {
namespace {

pugi::xml_encoding encoding_of(std::string_view contents) {
  return pugi::xml_document{}
      .load_buffer(contents.data(), std::min(contents.size(), encoding_signature_size))
      .encoding;
}

}  // namespace

bool needs_transcoding(std::string_view start) {
  return encoding_of(start) != pugi::encoding_utf8;
}

std::string to_utf8(std::string bytes) {
  std::string_view contents = bytes;
  const pugi::xml_encoding encoding = encoding_of(contents);
  if (encoding == pugi::encoding_utf8) return bytes;
  const bool big_endian =
      encoding == pugi::encoding_utf16_be || encoding == pugi::encoding_utf32_be;
  std::size_t width = encoding == pugi::encoding_latin1 ? 1 : 2;
  if (encoding == pugi::encoding_utf32_le || encoding == pugi::encoding_utf32_be) width = 4;

  std::wstring wide;
  wide.reserve(contents.size() / width);
  std::uint32_t previous = 0;
  for (; contents.size() >= width; contents.remove_prefix(width)) {
    std::uint32_t unit = 0;
    for (std::size_t i = 0; i < width; ++i) {
      unit = (unit << 8) | static_cast<std::uint8_t>(contents[big_endian ? i : width - 1 - i]);
    }
    // Where a wide character has 32 bits, a pair of surrogates is one.
    if (sizeof(wchar_t) == 4 && previous >> 10 == 0xD800 >> 10 && unit >> 10 == 0xDC00 >> 10) {
      wide.pop_back();
      unit = 0x10000 + ((previous & 0x3FF) << 10) + (unit & 0x3FF);
    }
    wide += static_cast<wchar_t>(unit);
    previous = unit;
  }
  const std::size_t first = wide.find_first_not_of(L"\uFEFF \t\r\n");
  const bool is_xml = first != std::wstring::npos && wide[first] == L'<';
  return is_xml ? pugi::as_utf8(wide) : bytes;
}

}  // namespace edkit::tiled
