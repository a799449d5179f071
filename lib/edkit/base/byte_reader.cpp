#include "edkit/base/byte_reader.hpp"

#include <utility>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/text.hpp"

namespace edkit {

ByteReader::ByteReader(ByteView bytes, std::string subject, Location start)
    : bytes_(bytes), subject_(std::move(subject)), start_(std::move(start)) {}

ByteView ByteReader::take(std::size_t count) {
  if (count > remaining()) {
    throw InputError(location(), "truncated", "{} is cut short: {} needed here, {} left", subject_,
                     counted(count, "byte"), remaining());
  }
  position_ += count;
  return bytes_.subspan(position_ - count, count);
}

std::string_view ByteReader::c_string() {
  const std::size_t length = text_of(bytes_.subspan(position_)).find('\0');
  if (length == std::string_view::npos) {
    throw InputError(location(), "truncated", "{} is cut short: a string has no end", subject_);
  }
  return text_of(take(length + 1).first(length));
}

Location ByteReader::location() const {
  return Location::at_byte(start_.file, start_.offset.value_or(0) + position_);
}

}  // namespace edkit
