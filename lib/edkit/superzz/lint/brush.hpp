#pragma once

#include <cstdint>
#include <optional>

#include "edkit/superzz/lint/subject.hpp"

namespace edkit::lint {

/// The saved tile, as the editor of an abnormal menu item leaves it.
struct Brush {
  std::uint8_t kind = 0;
  /// Empty if the editor leaves the parameter that the brush had before.
  std::optional<std::uint8_t> parameter;
};

/// Works out what a sound item that runs an editor leaves in the brush. Empty if that depends on
/// the user or on earlier tables, or if the editor is very long.
std::optional<Brush> brush_after(const Subject& subject, const tables::Step& item);

}  // namespace edkit::lint
