#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/source.hpp"

namespace edkit::editor {

struct Key {
  enum class Code : std::uint8_t {
    character,
    function,
    /// Not a real key, but the answer to a character or colour picker.
    pick,
    up,
    down,
    left,
    right,
    tab,
    enter,
    backspace,
    escape,
  };

  Code code = Code::character;
  /// The character, the number of the function key, or the answer.
  std::uint8_t value = 0;
  bool shift = false;
  bool ctrl = false;
  bool alt = false;
  /// Where the key is written, if it comes from a file.
  Span span;

  /// The ASCII code that the key produces; 0 if none.
  std::uint8_t typed() const;
  /// Whether the key types a visible character or a space.
  bool is_printable() const;
  /// Space or Return.
  bool activates() const;
  /// As `parse_keys` reads it: "Shift+F2".
  std::string name() const;
};

/// What Ctrl and a letter type.
constexpr std::uint8_t control_code(char letter) {
  return static_cast<std::uint8_t>(letter % 32);
}

/// The `ED1` number of a function key's menu.
unsigned menu_number(const Key& key);

/// Reads names separated by white space, and reports each name that is no key. `written` is the
/// text's place in a file.
std::vector<Key> parse_keys(std::string_view text, Span written, Diagnostics& diagnostics);

}  // namespace edkit::editor
