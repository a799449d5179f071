#include "edkit/base/source.hpp"

#include <algorithm>
#include <utility>

namespace edkit {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

}  // namespace

Source::Source(std::string name, std::string contents)
    : name_(std::move(name)),
      contents_(std::move(contents)),
      mark_size_(contents_.starts_with(utf8_mark) ? utf8_mark.size() : 0) {}

const std::vector<std::uint32_t>& Source::line_starts() const {
  std::call_once(lines_found_, [this] {
    const std::string_view all = text();
    line_starts_.push_back(0);
    for (auto at = all.find('\n'); at != std::string_view::npos; at = all.find('\n', at + 1)) {
      line_starts_.push_back(static_cast<std::uint32_t>(at + 1));
    }
  });
  return line_starts_;
}

std::uint32_t Source::line_count() const {
  return static_cast<std::uint32_t>(line_starts().size());
}

std::uint32_t Source::line_number(std::size_t offset) const {
  const auto& starts = line_starts();
  return static_cast<std::uint32_t>(std::ranges::upper_bound(starts, offset) - starts.begin());
}

Span Source::line(std::uint32_t number) const {
  const auto& starts = line_starts();
  const std::size_t begin = starts.at(number - 1);
  std::size_t end = number < starts.size() ? starts[number] - 1 : text().size();
  if (end > begin && text()[end - 1] == '\r') --end;
  return span(begin, end);
}

}  // namespace edkit
