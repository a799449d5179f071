#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/files.hpp"

namespace edkit::lint {

enum class Fixing : std::uint8_t {
  off,
  /// Work out the repairs, and report the findings of the file as it is.
  preview,
  /// Work out the repairs, and report the findings that remain after them.
  on,
};

struct ReviewOptions {
  std::optional<Path> world;
  /// In place of the nearest `.edlint.yaml`.
  std::optional<Path> settings;
  Fixing fixing = Fixing::off;
};

struct Review {
  /// How many findings were repaired or, with `Fixing::off`, could be.
  std::size_t repairs = 0;
  /// All the bytes of a source before and after its repairs, if they were worked out.
  std::string before;
  std::string after;
};

/// Lints one source, assembler output or world. It writes nothing.
Review review(Files& files, const Path& input, const ReviewOptions& options,
              Diagnostics& diagnostics);

/// A unified diff for `patch -p0`; empty if the texts are equal. It is meant for small changes,
/// such as repairs, and is not the shortest diff for large changes.
std::string unified_diff(std::string_view name, std::string_view before, std::string_view after);

}  // namespace edkit::lint
