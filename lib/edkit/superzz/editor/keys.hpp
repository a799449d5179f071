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
    /// No real key: the answer to a character or colour picker.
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
  /// Where it is written, if that is in a file.
  Span span;

  /// The ASCII code that the key produces; 0 if none.
  std::uint8_t typed() const;
  /// Whether it types a character that can be seen, or a space.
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

/// The key that opens the menu of `ED1 number`.
Key menu_key(unsigned number);
/// The other way round, for a function key.
unsigned menu_number(const Key& key);

/// Reads names separated by white space, and reports each that is no key. `written` is where the
/// text stands in a file.
std::vector<Key> parse_keys(std::string_view text, Span written, Diagnostics& diagnostics);

}  // namespace edkit::editor
