#pragma once

#include <algorithm>

#include "edkit/data/node.hpp"

namespace edkit::data {

/// Points, frames and properties read best on a line each.
inline bool fits_a_line(const Node& node) {
  const auto is_short = [](const Node& part) {
    return !part.is_container() && part.text.find('\n') == std::string::npos;
  };
  return node.items.size() <= 8 && node.entries.size() <= 4 &&
         std::ranges::all_of(node.items, is_short) &&
         std::ranges::all_of(node.entries, is_short, &Node::Entry::value);
}

}  // namespace edkit::data
