#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace edkit::server {

/// The code units that a column counts.
enum class Encoding : std::uint8_t { utf8, utf16, utf32 };

/// Both count from 0.
struct Position {
  std::size_t line = 0;
  std::size_t character = 0;

  auto operator<=>(const Position&) const = default;
};

/// A client's text in UTF-8, with places counted as the protocol does: LF, CRLF and a lone CR each
/// end a line.
class TextBuffer {
 public:
  TextBuffer(std::string text, Encoding encoding);

  const std::string& text() const { return text_; }
  /// A position past the end of its line, or of the text, stands for that end.
  std::size_t offset_of(Position position) const;
  Position position_of(std::size_t offset) const;

  void replace(Position start, Position end, std::string_view text);

 private:
  void find_lines();
  std::size_t units_of(char byte) const;

  std::string text_;
  Encoding encoding_;
  std::vector<std::size_t> line_starts_;
};

}  // namespace edkit::server
