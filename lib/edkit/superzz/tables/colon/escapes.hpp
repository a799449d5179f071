#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace edkit::tables::colon {

/// A piece of an `ED ';'` string.
struct Piece {
  enum class Kind : std::uint8_t {
    /// Stands for `text`. Two backquotes make a piece whose text is one backquote.
    literal,
    /// The register in decimal. If the register is negative, the command is skipped.
    unsigned_register,
    /// The register in decimal, always with a sign.
    signed_register,
    /// A backquote before any other character, which stands for nothing.
    bad_escape,
  };

  Kind kind;
  /// A view into the string.
  std::string_view text;
  unsigned register_number = 0;

  bool is_register() const {
    return kind == Kind::unsigned_register || kind == Kind::signed_register;
  }
};

std::vector<Piece> split_escapes(std::string_view text);

/// The command as it would run if every register held `digit`.
std::string expanded(std::span<const Piece> pieces, char digit);

}  // namespace edkit::tables::colon
