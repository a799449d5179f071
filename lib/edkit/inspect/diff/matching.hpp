#pragma once

#include <span>
#include <vector>

#include "edkit/inspect/contents.hpp"

namespace edkit::inspect {

/// A part and what became of it. One side is null for a part that was added or removed.
struct Match {
  const Part* before = nullptr;
  const Part* after = nullptr;
  /// It changed places with others of its stack. As few as possible are said to have.
  bool reordered = false;
};

/// Pairs parts by their surest key, then the rest by the next; parts with equal keys pair in order.
/// The removed come first, and then the others in their new order.
std::vector<Match> match_parts(std::span<const Part> before, std::span<const Part> after);

}  // namespace edkit::inspect
