#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace edkit {

class Source;

/// A range of bytes in a source. It is cheap to keep, and valid while the source lives.
struct Span {
  const Source* source = nullptr;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  std::string_view text() const;
  explicit operator bool() const { return source != nullptr; }
  bool operator==(const Span&) const = default;
};

/// A text file in memory, without its byte order mark. Safe to share between threads.
class Source {
 public:
  Source(std::string name, std::string contents);

  const std::string& name() const { return name_; }
  /// A NUL follows the last byte, so a scanner may look one past the end.
  std::string_view text() const { return std::string_view{contents_}.substr(mark_size_); }
  /// What the file had before `text()`. A tool that rewrites the file puts it back.
  std::string_view byte_order_mark() const { return {contents_.data(), mark_size_}; }

  Span span(std::size_t begin, std::size_t end) const {
    return {this, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
  }
  /// `part` is a view into `text()`.
  Span span_of(std::string_view part) const {
    const auto begin = static_cast<std::size_t>(part.data() - text().data());
    return span(begin, begin + part.size());
  }

  /// Lines count from 1.
  std::uint32_t line_count() const;
  std::uint32_t line_number(std::size_t offset) const;
  /// The line without its LF or CRLF.
  Span line(std::uint32_t number) const;
  /// The code points between two offsets. Quick even on a minified file, which is one long line.
  std::size_t columns(std::size_t begin, std::size_t end) const;

 private:
  const std::vector<std::uint32_t>& line_starts() const;
  std::size_t code_points_before(std::size_t offset) const;

  std::string name_;
  std::string contents_;
  std::size_t mark_size_;
  // Most runs report nothing, so lines are found when the first one is asked for.
  mutable std::once_flag lines_found_;
  mutable std::vector<std::uint32_t> line_starts_;
  mutable std::once_flag milestones_found_;
  /// Offsets at even steps, each with the number of code points before it.
  mutable std::map<std::size_t, std::size_t> milestones_;
};

inline std::string_view Span::text() const {
  return source != nullptr ? source->text().substr(begin, end - begin) : std::string_view{};
}

}  // namespace edkit
