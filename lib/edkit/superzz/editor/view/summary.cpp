#include <vector>

#include "edkit/base/text.hpp"
#include "edkit/superzz/editor/view/code_page.hpp"
#include "edkit/superzz/editor/view/named_fields.hpp"

namespace edkit::editor {
namespace {

std::string summary_line(std::string_view subject, std::string_view facts) {
  return fmt::format("{:<10} {}\n", subject, facts);
}

std::string cursor_lines(const Game& game, const State& state) {
  std::string text;
  for (const Layer layer : {Layer::main, Layer::under, Layer::overlay}) {
    const Tile& tile = state.board.tiles.at(layer, state.cursor);
    if (layer == Layer::main || tile != Tile{})
      text += summary_line(name_of(layer), describe_fields(tile, game));
  }
  const std::uint8_t number = state.board.tiles.at(Layer::main, state.cursor).stat;
  if (const Stat* stat = state.board.stat(number)) {
    const auto name = name_of(*stat);
    text +=
        summary_line(fmt::format("stat {}", number),
                     fmt::format("{}{}, records {}", name ? "name " + to_utf8(*name) + ", " : "",
                                 describe_fields(*stat, game), stat->records.size()));
  }
  if (const XyRecord* record = record_at(state.board, state.cursor)) {
    text += summary_line("record", describe_fields(*record, game));
  }
  return text;
}

}  // namespace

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

std::string summarize(const Game& game, const State& state) {
  const Size size = state.board.tiles.size();
  std::string text = summary_line(
      "cursor", fmt::format("{}, {} of {} x {}{}", state.cursor.x, state.cursor.y, size.width,
                            size.height, state.text_entry ? ", in text entry" : ""));
  if (state.board.contains(state.cursor)) text += cursor_lines(game, state);
  const auto add_fields = [&](std::string_view subject, const auto& owner) {
    text += summary_line(subject, describe_fields(owner, game));
  };
  add_fields("brush", state.brush);
  if (state.overlay_brush != Tile{}) add_fields("overlay_brush", state.overlay_brush);
  if (state.run) add_fields("run", *state.run);
  add_fields("registers", state.registers);
  add_fields("board", state.board);

  std::vector<std::string> labels;
  for (const InfoLabel& label : info_labels(game.tables(), state.settings)) {
    if (label.custom) labels.push_back(fmt::format("{} '{}'", label.name, *label.text));
  }
  if (!labels.empty()) text += summary_line("labels", join(labels, ", "));
  if (const int margin = text_margin(game.tables()); margin != 0) {
    text += summary_line("margin", std::to_string(margin));
  }
  if (!state.edited_texts.empty()) {
    text += summary_line("text_edit", fmt::format("stat {}", state.edited_texts.back()));
  }
  if (!state.messages.empty()) text += summary_line("message", to_utf8(state.messages.back()));
  return text;
}

}  // namespace edkit::editor
