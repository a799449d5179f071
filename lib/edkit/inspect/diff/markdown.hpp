#pragma once

#include <optional>
#include <span>
#include <string>

#include "edkit/base/path.hpp"
#include "edkit/inspect/diff/listing.hpp"

namespace edkit::inspect {

/// What a review says of one map, scene or world.
struct Reviewed {
  std::string name;
  /// Empty if it could not be compared.
  std::optional<Change> change;
  Differences found;
  /// The start of its list of differences.
  Lines::Excerpt list;
  /// From the summary's folder; empty if it has none.
  Path picture;
};

/// A summary that fits in a comment on a pull request. Nothing from a map becomes markup.
std::string markdown_of(std::span<const Reviewed> maps);

}  // namespace edkit::inspect
