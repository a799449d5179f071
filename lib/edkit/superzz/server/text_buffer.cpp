#include <algorithm>
#include <utility>

#include "edkit/base/text.hpp"
#include "edkit/superzz/server/protocol.hpp"

namespace edkit::server {

TextBuffer::TextBuffer(std::string text, Encoding encoding)
    : text_(std::move(text)), encoding_(encoding) {
  find_lines();
}

void TextBuffer::find_lines() {
  line_starts_.assign(1, 0);
  for (std::size_t at = 0; at < text_.size(); ++at) {
    if (text_[at] == '\n' || (text_[at] == '\r' && text_[at + 1] != '\n')) {
      line_starts_.push_back(at + 1);
    }
  }
}

/// In UTF-16 and UTF-32, a character's first byte counts all of the character's units.
std::size_t TextBuffer::units_of(char byte) const {
  if (encoding_ == Encoding::utf8) return 1;
  if (continues_a_character(byte)) return 0;
  const bool needs_surrogates = static_cast<unsigned char>(byte) >= 0xF0;
  return encoding_ == Encoding::utf16 && needs_surrogates ? 2 : 1;
}

std::size_t TextBuffer::offset_of(Position position) const {
  if (position.line >= line_starts_.size()) return text_.size();
  std::size_t at = line_starts_[position.line];
  for (std::size_t units = 0; at < text_.size() && text_[at] != '\n' && text_[at] != '\r'; ++at) {
    if (units >= position.character && !continues_a_character(text_[at])) break;
    units += units_of(text_[at]);
  }
  return at;
}

Position TextBuffer::position_of(std::size_t offset) const {
  const auto start = std::prev(std::ranges::upper_bound(line_starts_, offset));
  Position position{static_cast<std::size_t>(start - line_starts_.begin())};
  for (const char byte : std::string_view{text_}.substr(*start, offset - *start)) {
    position.character += units_of(byte);
  }
  return position;
}

void TextBuffer::replace(Position start, Position end, std::string_view text) {
  const std::size_t from = offset_of(std::min(start, end));
  text_.replace(from, offset_of(std::max(start, end)) - from, text);
  find_lines();
}

}  // namespace edkit::server
