#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <span>
#include <string>

#include "edkit/formats/loader.hpp"

namespace edkit::inspect {

struct CheckOptions {
  /// In place of the nearest `.scenec.yaml`.
  std::optional<Path> settings;
  /// Calls the function for each index below the count, in any order and on any threads.
  std::function<void(std::size_t, const std::function<void(std::size_t)>&)> for_each;
};

struct Checked {
  std::size_t scenes = 0;
  /// Tiled maps, and `.stm` files that were given by themselves.
  std::size_t maps = 0;
  std::map<std::string, std::size_t> count_by_rule;

  /// "checked 12 maps: 3 sheet-size, 1 gid-overlap".
  std::string summary() const;
};

/// Reports all that is wrong with projects, scenes, maps and worlds: each finding once, and in an
/// order that does not depend on the threads. Only of a whole folder can it say what is unused.
Checked check(std::span<const Path> inputs, image::ImageCache& images,
              const formats::Options& reading, const CheckOptions& options,
              Diagnostics& diagnostics);

}  // namespace edkit::inspect
