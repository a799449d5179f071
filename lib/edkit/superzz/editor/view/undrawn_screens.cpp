#include "edkit/superzz/editor/view/undrawn_screens.hpp"

#include "edkit/superzz/editor/view/code_page.hpp"

namespace edkit::editor {

std::vector<InfoLabel> info_labels(const tables::Tables& tables, const Settings& settings) {
  std::vector<InfoLabel> labels{{"flag0", "User flag 0"},
                                {"flag1", "User flag 1"},
                                {"flag2", "User flag 2"},
                                {"flag3", "User flag 3"},
                                {"user_data", "User data: "},
                                {"misc1"},
                                {"misc2"},
                                {"misc3"}};
  for (unsigned i = 0; i < labels.size() && settings.editor_custom_labels; ++i) {
    const Cell number = tables.numbered_root(tables::root::first_label + i);
    if (number != 0) labels[i] = {labels[i].name, to_utf8(tables.text(number).value_or("")), true};
  }
  return labels;
}

int text_margin(const tables::Tables& tables) {
  const int column = tables.numbered_root(tables::root::margin);
  return column <= tables::last_margin ? column : 0;
}

}  // namespace edkit::editor
