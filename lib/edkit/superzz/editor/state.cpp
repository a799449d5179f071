#include "edkit/superzz/editor/state.hpp"

#include <algorithm>
#include <utility>

namespace edkit::editor {

std::size_t Marks::count() const {
  return static_cast<std::size_t>(std::ranges::count(bits_, 1));
}

State::State(const world::Elements& elements) {
  for (std::size_t kind = 0; kind < floors.size(); ++kind) {
    floors[kind] = world::attribute::Floor::get(elements.by_kind[kind].attributes) != 0;
  }
}

Point State::clamped_cursor() const {
  const Size size = board.tiles.size();
  return {std::clamp(cursor.x, 0, size.width - 1), std::clamp(cursor.y, 0, size.height - 1)};
}

void State::replace_tiles(world::Layers tiles) {
  board.tiles = std::move(tiles);
  board_opened = true;
  marks = second_marks = Marks{board.tiles.size()};
  scroll = {};
  if (!board.contains(cursor)) cursor = {};
}

void State::replace_board(Board other) {
  board = std::move(other);
  replace_tiles(std::move(board.tiles));
}

std::optional<std::string_view> name_of(const Stat& stat) {
  if (!stat.text.starts_with('@')) return std::nullopt;
  return tables::stat_name(std::string_view{stat.text}.substr(1));
}

const XyRecord* record_at(const Board& board, Point position) {
  const Stat* stat = board.stat(board.tiles.at(Layer::main, position).stat);
  if (stat == nullptr) return nullptr;
  const std::size_t index = stat->find_record(Layer::main, position);
  return index < stat->records.size() ? &stat->records[index] : nullptr;
}

}  // namespace edkit::editor
