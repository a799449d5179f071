#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "edkit/data/node.hpp"

namespace edkit::data {

/// What differs between the formats that are written in JSON.
struct JsonFormat {
  /// The id of a syntax error.
  std::string_view error_id;
  /// The key under which a map has its cells, of which there can be millions. There, an array of
  /// numbers and a string without escapes are skipped unchecked. Such a node is empty, and the
  /// caller reads its `whole()` span.
  std::string_view cells_key;
  /// If set, the last value of a repeated key counts. Otherwise the repeat is a syntax error.
  bool allows_repeated_keys = false;
  /// The keys of lists whose trees would be too large. Such a list is skipped unchecked and its
  /// node is empty, until `for_each_item` reads it.
  std::span<const std::string_view> deferred_keys;
};

/// Bad syntax is an `InputError`. So is a text past a limit, before any parsing.
Node parse_json(Span text, const JsonFormat& format);

/// Parses a deferred list, holding only one item at a time. Bad syntax is an `InputError`.
void for_each_item(const Node& list, const JsonFormat& format,
                   const std::function<void(const Node&)>& visit);

/// Throws an `InputError` if an output is too large for `parse_json` to read back.
void check_reads_back(std::string_view json, const JsonFormat& format);

}  // namespace edkit::data
