#include "edkit/base/source.hpp"

#include <algorithm>
#include <utility>

#include "edkit/base/text.hpp"

namespace edkit {
namespace {

constexpr std::size_t milestone_step = 4096;

}  // namespace

Source::Source(std::string name, std::string contents)
    : name_(std::move(name)),
      contents_(std::move(contents)),
      mark_size_(contents_.size() - without_byte_order_mark(contents_).size()) {}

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

std::size_t Source::code_points_before(std::size_t offset) const {
  const std::string_view all = text();
  std::call_once(milestones_found_, [&] {
    std::size_t count = 0;
    for (std::size_t at = 0; at < all.size();) {
      milestones_.emplace_hint(milestones_.end(), at, count);
      std::size_t end = std::min(at + milestone_step, all.size());
      // No character has more than three bytes after its first.
      for (int i = 0; i < 3 && end < all.size() && continues_a_character(all[end]); ++i) ++end;
      count += count_code_points(all.substr(at, end - at));
      at = end;
    }
  });
  const auto [at, count] = *std::prev(milestones_.upper_bound(offset));
  return count + count_code_points(all.substr(at, offset - at));
}

std::size_t Source::columns(std::size_t begin, std::size_t end) const {
  if (end - begin <= milestone_step) return count_code_points(span(begin, end).text());
  return code_points_before(end) - code_points_before(begin);
}

}  // namespace edkit
