#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "edkit/base/json.hpp"
#include "edkit/base/source.hpp"

namespace edkit::tiled {

constexpr JsonFormat json_format{.error_id = "tiled-syntax", .cells_key = "data"};

/// A JSON value that knows its place in the source, and keeps its members in order.
struct Json {
  using Kind = JsonKind;

  Kind kind = Kind::null;
  /// A string's characters; anything else that is not a container, as JSON spells it.
  std::string text;
  /// Its name in the object that holds it.
  std::string key;
  Span at;
  std::vector<Json> items;

  bool is_container() const { return kind == Kind::array || kind == Kind::object; }
  /// Null if there is none.
  const Json* member(std::string_view name) const;
  /// The reference lasts until the next item is added.
  Json& add(std::string_view name, Json value);
};

/// Cells come out empty and unchecked: they are to be read from `at`.
Json read_json(const Source& source);

/// Indented, with a last newline. Bytes that are not UTF-8 become U+FFFD.
std::string print_json(const Json& value);

}  // namespace edkit::tiled
