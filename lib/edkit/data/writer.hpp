#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

#include "edkit/data/node.hpp"

namespace edkit::data {

enum class Syntax : std::uint8_t { json, yaml };

/// Prints one document, piece by piece or from a tree. The caller spells the numbers and chooses
/// where lines break, so a fraction keeps its exact digits and a record stays on one line for
/// `diff`.
class Writer {
 public:
  enum class Style : std::uint8_t { line_each, one_line };

  static std::unique_ptr<Writer> create(Syntax syntax);
  virtual ~Writer() = default;

  virtual void open_map(Style style) = 0;
  virtual void open_list(Style style) = 0;
  virtual void close() = 0;
  /// Returns the writer, for the value.
  virtual Writer& key(std::string_view name) = 0;
  /// A value that is spelled already, such as a number.
  virtual void literal(std::string_view value) = 0;
  /// The bytes of text so far.
  virtual std::size_t size() const = 0;
  virtual std::string finish() = 0;

  /// Text that is not UTF-8 is an `InputError`, since neither format can hold such text.
  void text(std::string_view value);
  void text_or_null(std::string_view value) { value.empty() ? null() : text(value); }
  void null() { literal("null"); }
  void flag(bool value) { literal(value ? "true" : "false"); }
  void number(std::int64_t value) { literal(std::to_string(value)); }
  /// A short list or map of scalars goes on one line. Bytes that are not UTF-8 become U+FFFD.
  void tree(const Node& node);

  template <class Numbers>
  void numbers(const Numbers& values) {
    open_list(Style::one_line);
    for (const auto value : values) number(value);
    close();
  }
  void numbers(std::initializer_list<int> values) { numbers<>(values); }

  /// A list with a map for each item, whose keys `write_keys(item)` writes.
  template <class Items, class WriteKeys>
  void records(const Items& items, WriteKeys write_keys, Style style = Style::one_line) {
    open_list(items.empty() ? Style::one_line : Style::line_each);
    for (const auto& item : items) {
      open_map(style);
      write_keys(item);
      close();
    }
    close();
  }

 private:
  virtual void quoted(std::string_view value, bool ascii_only) = 0;
};

/// A chunk for any Lua from 5.1 on, which returns the tree as a table. A scalar without quotes is a
/// number, `true`, `false`, or a JSON array of whole numbers. Any other scalar is written as a
/// string, so no text can become code.
std::string write_lua(const Node& root);

}  // namespace edkit::data
