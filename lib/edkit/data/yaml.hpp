#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/source.hpp"

namespace edkit {

/// A YAML document as a plain tree in which every node knows its place. Scalars stay text, because
/// only the reader knows whether `no` or `010` is a name, a flag or a number.
struct YamlNode {
  enum class Kind : std::uint8_t { null, scalar, list, map };
  struct Entry;

  Kind kind = Kind::null;
  Span span;
  std::string text;
  /// Written in quotes or as a block, so it is a string whatever it looks like.
  bool quoted = false;
  std::vector<YamlNode> items;
  std::vector<Entry> entries;

  /// The value of a map's key, or null.
  const YamlNode* find(std::string_view key) const;

  // Each throws an `InputError` at this node if it is of another kind. An empty node counts as an
  // empty list or map.
  const std::string& as_text() const;
  /// Decimal, or hexadecimal after `0x` or `$`.
  std::int64_t as_integer(std::int64_t min, std::int64_t max) const;
  bool as_bool() const;
  const std::vector<YamlNode>& as_list() const;
  const std::vector<Entry>& as_map() const;

  /// Reports each key of this map that is not in `known`, with a suggestion.
  void check_keys(std::span<const std::string_view> known, Diagnostics& diagnostics) const;
  void check_keys(std::initializer_list<std::string_view> known, Diagnostics& diagnostics) const {
    check_keys(std::span{known.begin(), known.size()}, diagnostics);
  }
};

struct YamlNode::Entry {
  YamlNode key;
  YamlNode value;
};

/// Throws an `InputError` for bad syntax, a repeated key, a second document, or aliases and nesting
/// past the limits.
YamlNode parse_yaml(const Source& source);

}  // namespace edkit
