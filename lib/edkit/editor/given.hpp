#pragma once

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/yaml.hpp"
#include "edkit/editor/editor.hpp"

namespace edkit::editor {

/// How an editor is when the first key is pressed.
struct Start {
  explicit Start(const Project& project) : state(project.elements()) {}

  State state;
  /// Whether it has just gone to a new board, and if so from where.
  bool new_board = false;
  Previous previous = Previous::none;
};

/// Changes `start` as a scenario's `given` says, and reports each mistake in it.
void apply_given(const YamlNode& given, const Project& project, Start& start,
                 Diagnostics& diagnostics);

}  // namespace edkit::editor
