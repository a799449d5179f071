#include "edkit/superzz/editor/placement.hpp"

#include <utility>

namespace edkit::editor {
namespace {

constexpr std::size_t max_records_of_stat = 0xFFFE;

bool is_protected(const State& state, const Tile& tile) {
  return tile.stat != 0 && !state.settings.overwrite_stats;
}

void remove_record(Machine& machine, Layer layer, Point position) {
  Board& board = machine.state.board;
  const std::uint8_t stat = board.tiles.at(layer, position).stat;
  const XyRecord* record = find_record(machine, stat, layer, position);
  if (record == nullptr) return;
  std::vector<XyRecord>& records = board.stat(stat)->records;
  machine.spend(records.size() / 256);
  records.erase(records.begin() + (record - records.data()));
}

void append_record(Board& board, Layer layer, Point position) {
  Stat* stat = board.stat(board.tiles.at(layer, position).stat);
  if (stat == nullptr || stat->records.size() >= max_records_of_stat) return;
  XyRecord& record = stat->records.emplace_back();
  record.move_to(position);
  record.move_to(layer);
}

}  // namespace

std::uint8_t apply_color_mode(const State& state, Cell flag) {
  using enum tables::ColorMode;
  const unsigned old = state.brush.color;
  const tables::ColorMode mode =
      state.settings.default_colors ? tables::color_mode_of(flag) : current;
  const unsigned used = tables::color_bits_used(mode);
  const unsigned taken = flag & used;
  if (mode == door_times_17) return low_byte(((old & 7) * 17) + taken);
  if (mode != door) return low_byte((old & ~used) | taken);
  const bool is_door_color = old >= 0x10 && old % 16 == taken % 16;
  return low_byte(is_door_color ? old : ((old & 7) << 4) | taken);
}

XyRecord* find_record(Machine& machine, std::uint8_t stat, Layer layer, Point position) {
  Stat* owner = machine.state.board.stat(stat);
  if (owner == nullptr) return nullptr;
  const std::size_t index = owner->find_record(layer, position);
  machine.spend(index / 8);
  return index < owner->records.size() ? &owner->records[index] : nullptr;
}

std::optional<RecordKey> find_record_key(Machine& machine, std::uint8_t stat, Point position) {
  if (find_record(machine, stat, Layer::main, position) == nullptr) return std::nullopt;
  return RecordKey{stat, position};
}

std::optional<std::uint8_t> add_stat(Board& board, Stat stat) {
  if (board.stats.size() == world::max_stats) return std::nullopt;
  board.stats.push_back(std::move(stat));
  return low_byte(board.stats.size());
}

void force_tile(Machine& machine, Layer layer, Point position, Tile tile) {
  remove_record(machine, layer, position);
  machine.state.board.tiles.at(layer, position) = tile;
  append_record(machine.state.board, layer, position);
}

void write_tile(Machine& machine, Layer layer, Point position, Tile tile) {
  Tile& old = machine.state.board.tiles.at(layer, position);
  if (is_protected(machine.state, old)) return;
  if (old.stat == tile.stat) {
    old = tile;
  } else {
    force_tile(machine, layer, position, tile);
  }
}

void place_tile(Machine& machine, Layer layer, Point position, Tile tile) {
  const State& state = machine.state;
  const Tile old = state.board.tiles.at(layer, position);
  if (old.kind == tile.kind && old.color == tile.color && old.parameter == tile.parameter) return;

  const bool covers_floor =
      layer == Layer::main && state.floors[old.kind] && !state.floors[tile.kind];
  if (is_protected(state, covers_floor ? state.board.tiles.at(Layer::under, position) : old)) {
    return;
  }
  if (covers_floor) exchange_layers(machine, position);
  force_tile(machine, layer, position, tile);
}

void delete_tile(Machine& machine, Point position) {
  force_tile(machine, Layer::main, position, {});
  exchange_layers(machine, position);
}

void exchange_layers(Machine& machine, Point position) {
  Tile& under = machine.state.board.tiles.at(Layer::under, position);
  Tile& main = machine.state.board.tiles.at(Layer::main, position);
  XyRecord* rising = find_record(machine, under.stat, Layer::under, position);
  XyRecord* sinking = find_record(machine, main.stat, Layer::main, position);
  if (rising != nullptr) rising->move_to(Layer::main);
  if (sinking != nullptr) sinking->move_to(Layer::under);
  std::swap(under, main);
}

void flip_tiles(Machine& machine, Layer layer, Rect area, Flip flip) {
  machine.spend_on_whole_state();
  Board& board = machine.state.board;
  const auto mirrored = [&](Point position) {
    return flip == Flip::horizontal ? Point{area.x + area.right() - 1 - position.x, position.y}
                                    : Point{position.x, area.y + area.bottom() - 1 - position.y};
  };
  Rect half = area;
  (flip == Flip::horizontal ? half.width : half.height) /= 2;
  world::for_each_position(half, [&](Point position) {
    std::swap(board.tiles.at(layer, position), board.tiles.at(layer, mirrored(position)));
  });
  for (Stat& stat : board.stats) {
    for (XyRecord& record : stat.records) {
      if (record.layer() != layer || !area.contains(record.position())) continue;
      record.move_to(mirrored(record.position()));
    }
  }
}

void crop_board(Machine& machine, Rect area) {
  machine.spend_on_whole_state();
  machine.spend(area.size().area());
  State& state = machine.state;
  world::Layers kept{area.size()};
  for (const Layer layer : world::all_layers) {
    world::for_each_position(kept.bounds(), [&](Point position) {
      kept.at(layer, position) = state.board.tiles.at(layer, position + area.origin());
    });
  }
  for (Stat& stat : state.board.stats) {
    std::erase_if(stat.records,
                  [&](const XyRecord& record) { return !area.contains(record.position()); });
    for (XyRecord& record : stat.records) record.move_to(record.position() - area.origin());
  }
  state.cursor = state.cursor - area.origin();
  state.replace_tiles(std::move(kept));
}

}  // namespace edkit::editor
