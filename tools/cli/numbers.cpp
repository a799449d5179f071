#include "cli/numbers.hpp"

#include <utility>

#include "edkit/base/limits.hpp"
#include "edkit/base/text.hpp"
#include "edkit/toolkit/core/run.hpp"

namespace edkit::cli {
namespace {

constexpr auto longest = static_cast<int>(limits::picture_side);
constexpr auto farthest = static_cast<int>(limits::picture_distance);

}  // namespace

std::vector<int> parse_numbers(std::string_view option, const std::string& text,
                               std::string_view form) {
  const char separator = form.find(',') != std::string_view::npos ? ',' : 'x';
  const std::string lower = to_lower(text);
  const std::vector<std::string_view> names = split(form, separator);
  const std::vector<std::string_view> parts = split(lower, separator);
  std::vector<int> numbers;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto number = parts.size() == names.size() ? parse_integer(trim(parts[i])) : std::nullopt;
    if (!number) throw UsageError("{} takes {} in whole numbers, not '{}'", option, form, text);
    const bool is_length = names[i] == "W" || names[i] == "H";
    const auto [min, max] = is_length ? std::pair{1, longest} : std::pair{-farthest, farthest};
    if (*number < min || *number > max) {
      throw UsageError("{} takes {} from {} to {}, not {}", option, names[i], min, max, *number);
    }
    numbers.push_back(static_cast<int>(*number));
  }
  return numbers;
}

image::Size parse_size(std::string_view option, const std::string& text) {
  const auto sides = parse_numbers(option, text, parse_integer(text) ? "W" : "WxH");
  return {sides.front(), sides.back()};
}

}  // namespace edkit::cli
