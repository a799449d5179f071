#pragma once

#include <optional>
#include <string>

#include "cli/command_line.hpp"
#include "edkit/edkit.hpp"

namespace edkit::cli {

/// The options that say how maps are read, which every map tool shares.
class ReadingOptions {
 public:
  explicit ReadingOptions(CommandLine& tool);
  ReadOptions value() const;

 private:
  using Text = std::optional<std::string>;

  const Text* scene_;
  const std::vector<std::string>* exclude_;
  const Text* tileset_;
  const Text* tile_;
  const Text* flips_;
  const Text* root_;
  const Text* iol_numbers_;
  const bool* allow_missing_;
};

}  // namespace edkit::cli
