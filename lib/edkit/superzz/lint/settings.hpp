#pragma once

#include <optional>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/files.hpp"
#include "edkit/rules/levels.hpp"
#include "edkit/superzz/lint/rule.hpp"

namespace edkit::lint {

/// What a project's `.edlint.yaml` changes.
class Settings {
 public:
  Settings() = default;
  /// Reports each mistake. Throws an `InputError` for a file that is not YAML of the right shape.
  Settings(const Source& source, Diagnostics& diagnostics);

  /// Empty for a rule that is turned off.
  std::optional<Severity> severity_of(const Rule& rule) const;

 private:
  rules::Levels levels_;
};

/// The nearest `.edlint.yaml` in the input's folder or above it.
std::optional<Path> find_settings(const Files& files, const Path& input);

}  // namespace edkit::lint
