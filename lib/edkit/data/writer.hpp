#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

#include "edkit/scene/fixed.hpp"

namespace edkit::scene {

enum class DataFormat : std::uint8_t { json, yaml };

/// Writes one document as JSON or as YAML. No library's tree is used, because a fraction must keep
/// its exact digits and a record must stay on one line for `diff`.
class DataWriter {
 public:
  enum class Style : std::uint8_t { line_each, one_line };

  static std::unique_ptr<DataWriter> create(DataFormat format);
  virtual ~DataWriter() = default;

  virtual void open_map(Style style) = 0;
  virtual void open_list(Style style) = 0;
  virtual void close() = 0;
  /// `name` is ours, and needs no escapes. Returns the writer, for the value.
  virtual DataWriter& key(std::string_view name) = 0;
  /// Of the text so far, in bytes.
  virtual std::size_t size() const = 0;
  virtual std::string finish() = 0;

  /// Text that is not UTF-8 is an `InputError`, since neither format can hold it.
  void text(std::string_view value);
  void text_or_null(std::string_view value) { value.empty() ? null() : text(value); }
  void null() { literal("null"); }
  void flag(bool value) { literal(value ? "true" : "false"); }
  void number(std::int64_t value) { literal(std::to_string(value)); }
  void number(Fixed value) { literal(value.decimal()); }

  template <class Numbers>
  void numbers(const Numbers& values) {
    open_list(Style::one_line);
    for (const auto value : values) number(value);
    close();
  }
  void numbers(std::initializer_list<int> values) { numbers<>(values); }
  void numbers(FixedPair pair) { numbers(std::initializer_list<Fixed>{pair.x, pair.y}); }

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
  virtual void literal(const std::string& value) = 0;
  virtual void quoted(std::string_view value) = 0;
};

}  // namespace edkit::scene
