#pragma once

#include <optional>
#include <string>
#include <vector>

#include "edkit/base/path.hpp"

namespace edkit::scenec {

using Text = std::optional<std::string>;

/// What every job of scenec is given.
struct Arguments {
  const std::vector<std::string>& inputs;
  const Text& output;
  const Text& out_dir;

  std::vector<Path> input_paths() const { return {inputs.begin(), inputs.end()}; }
};

}  // namespace edkit::scenec
