#pragma once

#include <cstdint>
#include <string_view>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/limits.hpp"

/// A writer keeps to its reader's limits, so that no run makes a file that the next run refuses.
namespace edkit::data::read_back {

inline void check_size(std::uint64_t bytes, std::uint64_t limit = limits::file_size,
                       std::string_view kind = "one file") {
  if (bytes <= limit) return;
  throw InputError({}, "limit", "the output would be larger than the limit of {} MiB for {}",
                   limit / limits::mebibyte, kind);
}

inline void check_nodes(std::size_t count, std::string_view kind) {
  if (count <= limits::document_nodes) return;
  throw InputError({}, "limit", "the output would be past the limit of {} {}",
                   limits::document_nodes, kind);
}

}  // namespace edkit::data::read_back
