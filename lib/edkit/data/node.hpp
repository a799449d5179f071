#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/source.hpp"

namespace edkit::data {

/// A JSON or YAML document as a plain tree in which every node knows its place. Scalars stay text,
/// because only the reader knows whether `no` or `010` is a name, a flag or a number.
struct Node {
  enum class Kind : std::uint8_t { null, scalar, list, map };
  struct Entry;

  Kind kind = Kind::null;
  /// Written in quotes or as a block, so the scalar is a string whatever it looks like.
  bool quoted = false;
  /// The offset after the closing bracket of a list or a map in JSON.
  std::uint32_t end = 0;
  /// A scalar, or the first character of a list or a map.
  Span span;
  std::string text;
  std::vector<Node> items;
  std::vector<Entry> entries;

  static Node string(std::string_view value);
  /// A number, `true`, `false`, or any other text that is to be written as it is.
  static Node literal(std::string value);

  bool is_container() const { return kind == Kind::list || kind == Kind::map; }
  /// In JSON, all of the value with its brackets.
  Span whole() const { return {span.source, span.begin, end != 0 ? end : span.end}; }

  /// The value of a map's key, or null.
  const Node* find(std::string_view key) const;
  /// Adds an entry to a map. The reference lasts until the next entry is added.
  Node& add(std::string_view key, Node value);
  /// Fills a map from keys and values in turn. A repeated key keeps its last value,
  /// and the first repeated key is returned.
  std::optional<Node> set_entries(std::span<Node> keys_and_values);

  // Each function throws an `InputError` if the node is of another kind. An empty node counts as an
  // empty list or map.
  const std::string& as_text() const;
  /// Decimal, or hexadecimal after `0x` or `$`.
  std::int64_t as_integer(std::int64_t min, std::int64_t max) const;
  bool as_bool() const;
  const std::vector<Node>& as_list() const;
  const std::vector<Entry>& as_map() const;

  /// Reports each key of this map that is not in `known`, with a suggestion.
  void check_keys(std::span<const std::string_view> known, Diagnostics& diagnostics) const;
  void check_keys(std::initializer_list<std::string_view> known, Diagnostics& diagnostics) const {
    check_keys(std::span{known.begin(), known.size()}, diagnostics);
  }
};

struct Node::Entry {
  Node key;
  Node value;
};

}  // namespace edkit::data
