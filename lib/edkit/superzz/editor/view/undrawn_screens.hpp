#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/superzz/editor/state.hpp"
#include "edkit/superzz/tables/tables.hpp"

/// What the tables set for the board info form and the text editor, which the model does not draw.
namespace edkit::editor {

/// A row of the board info form whose label `ED1` can set.
struct InfoLabel {
  std::string_view name;
  /// In UTF-8; empty for a row that the form leaves out.
  std::optional<std::string> text;
  bool custom = false;
};

std::vector<InfoLabel> info_labels(const tables::Tables& tables, const Settings& settings);
/// The column of the text editor's guide line; 0 if it has none.
int text_margin(const tables::Tables& tables);

}  // namespace edkit::editor
