#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "edkit/base/bytes.hpp"
#include "edkit/base/location.hpp"

namespace edkit {

/// Walks little-endian binary data. Reading past the end throws an `InputError` with the offset.
class ByteReader {
 public:
  /// `subject` names the data in messages ("the ELEMENT lump"); `start` is where it lies.
  ByteReader(ByteView bytes, std::string subject, Location start);

  std::uint8_t u8() { return take(1)[0]; }
  std::uint16_t u16() { return load_le16(take(2)); }
  std::uint32_t u32() { return load_le32(take(4)); }
  ByteView take(std::size_t count);
  /// The bytes before the next NUL, which is passed too.
  std::string_view c_string();

  std::size_t position() const { return position_; }
  std::size_t remaining() const { return bytes_.size() - position_; }
  bool at_end() const { return remaining() == 0; }
  /// The place of the next byte in the file.
  Location location() const;

 private:
  ByteView bytes_;
  std::string subject_;
  Location start_;
  std::size_t position_ = 0;
};

}  // namespace edkit
