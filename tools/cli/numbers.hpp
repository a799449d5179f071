#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "edkit/image/geometry.hpp"

/// Options whose values are places and sizes in pixels. A bad value is a `UsageError`.
namespace edkit::cli {

/// `form` is like "X,Y" or "WxH". A W or an H is a length, and the others are positions.
std::vector<int> parse_numbers(std::string_view option, const std::string& text,
                               std::string_view form);
/// One number gives a square.
image::Size parse_size(std::string_view option, const std::string& text);

}  // namespace edkit::cli
