#include <vector>

#include "edkit/base/text.hpp"
#include "edkit/superzz/editor/view/code_page.hpp"
#include "edkit/superzz/editor/view/named_fields.hpp"

namespace edkit::editor {
namespace {

class Summary {
 public:
  Summary(const Game& game, const State& state) : game_(&game), state_(&state) {}

  std::string write() && {
    const Size size = state_->board.tiles.size();
    line("cursor",
         fmt::format("{}, {} of {} x {}{}", state_->cursor.x, state_->cursor.y, size.width,
                     size.height, state_->text_entry ? ", in text entry" : ""));
    if (state_->board.contains(state_->cursor)) tiles_at_cursor();
    fields("brush", state_->brush);
    if (state_->overlay_brush != Tile{}) fields("overlay_brush", state_->overlay_brush);
    if (state_->run) fields("run", *state_->run);
    fields("registers", state_->registers);
    fields("board", state_->board);
    undrawn_screens();
    return std::move(text_);
  }

 private:
  void line(std::string_view subject, std::string_view facts) {
    text_ += fmt::format("{:<10} {}\n", subject, facts);
  }

  template <class Owner>
  void fields(std::string_view subject, const Owner& owner) {
    line(subject, describe_fields(owner, *game_));
  }

  void tiles_at_cursor() {
    for (const Layer layer : {Layer::main, Layer::under, Layer::overlay}) {
      const Tile& tile = state_->board.tiles.at(layer, state_->cursor);
      if (layer == Layer::main || tile != Tile{}) fields(name_of(layer), tile);
    }
    const std::uint8_t number = state_->board.tiles.at(Layer::main, state_->cursor).stat;
    if (const Stat* stat = state_->board.stat(number)) {
      const auto name = name_of(*stat);
      line(fmt::format("stat {}", number),
           fmt::format("{}{}, records {}", name ? "name " + to_utf8(*name) + ", " : "",
                       describe_fields(*stat, *game_), stat->records.size()));
    }
    if (const XyRecord* record = record_at(state_->board, state_->cursor)) {
      fields("record", *record);
    }
  }

  void undrawn_screens() {
    std::vector<std::string> labels;
    for (const InfoLabel& label : info_labels(game_->tables(), state_->settings)) {
      if (label.custom) labels.push_back(fmt::format("{} '{}'", label.name, *label.text));
    }
    if (!labels.empty()) line("labels", join(labels, ", "));
    if (const int margin = text_margin(game_->tables()); margin != 0) {
      line("margin", std::to_string(margin));
    }
    if (!state_->edited_texts.empty()) {
      line("text_edit", fmt::format("stat {}", state_->edited_texts.back()));
    }
    if (!state_->messages.empty()) line("message", to_utf8(state_->messages.back()));
  }

  const Game* game_;
  const State* state_;
  std::string text_;
};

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
  return Summary{game, state}.write();
}

}  // namespace edkit::editor
