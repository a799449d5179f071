#include "edkit/base/location.hpp"

#include <algorithm>
#include <utility>

#include "edkit/base/text.hpp"

namespace edkit {
namespace {

// Generated files can be one line of many megabytes.
constexpr std::size_t excerpt_part_size = 120;

std::string clipped_tail(std::string_view text) {
  if (text.size() <= excerpt_part_size) return std::string{text};
  text.remove_prefix(text.size() - excerpt_part_size);
  while (!text.empty() && continues_a_character(text.front())) text.remove_prefix(1);
  return std::string{"..."}.append(text);
}

}  // namespace

Location::Location(Span span) {
  if (!span) return;
  const Source& source = *span.source;
  file = source.name();
  line = source.line_number(span.begin);

  const Span whole = source.line(line);
  const std::uint32_t begin = std::min(span.begin, whole.end);
  const std::uint32_t end = std::clamp(span.end, begin, whole.end);
  const std::string_view before = source.span(whole.begin, begin).text();
  const std::string_view marked = source.span(begin, end).text();

  column = static_cast<std::uint32_t>(1 + source.columns(whole.begin, begin));
  end_column = column + std::max(1U, static_cast<std::uint32_t>(source.columns(begin, end)));
  excerpt = {clipped_tail(before), shortened(marked, excerpt_part_size),
             shortened(source.span(end, whole.end).text(), excerpt_part_size)};
}

Location Location::in_file(std::string file) {
  Location location;
  location.file = std::move(file);
  return location;
}

Location Location::at_byte(std::string file, std::uint64_t offset) {
  Location location = in_file(std::move(file));
  location.offset = offset;
  return location;
}

}  // namespace edkit
