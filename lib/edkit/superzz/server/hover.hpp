#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "edkit/superzz/server/analysis.hpp"

namespace edkit::server {

/// What is said about the text under the cursor. Any of the three parts may be empty.
struct Hover {
  Span span;
  /// The value of a name or an operand: "flag = $0B0F".
  std::string value;
  /// The instruction or the root in words, as in a listing.
  std::string meaning;
  /// Lines for a fixed-width font: a menu or a form as it is drawn, or a string part by part.
  std::string block;

  std::string as_plain_text() const;
  /// The source's own text stays text, whatever marks it holds.
  std::string as_markdown() const;
};

std::optional<Hover> hover_at(const Analysis& analysis, std::uint32_t offset);

/// "11 ($000B)".
std::string spell_value(std::int32_t value);

}  // namespace edkit::server
