#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "edkit/superzz/editor/colon_command.hpp"
#include "edkit/superzz/world/appearance.hpp"

namespace edkit::editor {
namespace {

using tables::colon::Prefix;
using FilterTest = tables::colon::Filter::Test;

bool has_remainder(std::span<const int> numbers, Point position) {
  const std::int64_t sum =
      (std::int64_t{numbers[0]} * position.x) + (std::int64_t{numbers[1]} * position.y);
  const std::int64_t remainder = sum % numbers[2];
  const auto wanted = numbers.subspan(3);
  return std::ranges::find(wanted, remainder < 0 ? remainder + numbers[2] : remainder) !=
         wanted.end();
}

}  // namespace

std::optional<Tile> tile_named(const Game& game, const tables::colon::TileName& name) {
  // The editor knows only the world's names. Without a world, the source's constants are used.
  const auto kind =
      game.document().elements ? game.elements().kind_named(name.name) : game.kind_named(name.name);
  if (!kind) return std::nullopt;
  return Tile{*kind, name.color.value_or(0), name.parameter.value_or(0)};
}

ColonRange::ColonRange(Machine& machine, const tables::colon::Command& command)
    : machine_(&machine), prefix_(command.prefix) {
  const Point cursor = machine.state.cursor;
  const auto place_of = [&](const tables::colon::Point& point) {
    return Point{point.x.at(cursor.x), point.y.at(cursor.y)};
  };
  if (!command.points.empty()) {
    first_ = place_of(command.points.front());
    second_ = place_of(command.points.back());
  } else if (command.starts_at_cursor()) {
    first_ = second_ = machine.state.clamped_cursor();
  } else {
    const Size size = machine.state.board.tiles.size();
    second_ = {size.width - 1, size.height - 1};
  }
  for (const tables::colon::Filter& filter : command.filters) {
    const bool names_tile = !filter.tile.name.empty();
    filters_.push_back({&filter, names_tile ? *tile_named(machine.game(), filter.tile) : Tile{}});
  }
}

Rect ColonRange::rectangle() const {
  return enclosing(Rect::at(first_, {1, 1}), Rect::at(second_, {1, 1}));
}

Rect ColonRange::area() const {
  return intersection(rectangle(), machine_->state.board.tiles.bounds());
}

void ColonRange::require_on_board() const {
  for (const Point corner : {first_, second_}) {
    if (!machine_->state.board.contains(corner)) machine_->stop_off_board("the point", corner);
  }
}

void ColonRange::for_each(Tile& tile, const std::function<void(Point)>& act) {
  const Rect visited = area();
  machine_->spend(visited.size().area() * (2 + filters_.size()));
  world::for_each_position(Rect::at({}, visited.size()), [&](Point step) {
    const Point position{
        first_.x <= second_.x ? visited.x + step.x : visited.right() - 1 - step.x,
        first_.y <= second_.y ? visited.y + step.y : visited.bottom() - 1 - step.y};
    if (const auto passed = pass(position, tile)) act(*passed);
  });
}

std::optional<Point> ColonRange::pass(Point position, Tile& tile) {
  const State& state = machine_->state;
  if (prefix_ == (state.marks.has(position) ? Prefix::unmarked : Prefix::marked)) {
    return std::nullopt;
  }
  for (const Filter& filter : filters_) {
    if (filter.written->test == FilterTest::offset) {
      const auto offset = [&](std::size_t axis) {
        return std::clamp(filter.written->numbers[axis], -0x10000, 0x10000);
      };
      position = position + Point{offset(0), offset(1)};
      if (!state.board.contains(position)) return std::nullopt;
    } else if (test(filter, position, tile) == filter.written->inverted) {
      return std::nullopt;
    }
  }
  return position;
}

bool ColonRange::test(const Filter& filter, Point position, Tile& tile) {
  State& state = machine_->state;
  const std::vector<int>& numbers = filter.written->numbers;
  const Tile& main = state.board.tiles.at(Layer::main, position);
  const Tile& under = state.board.tiles.at(Layer::under, position);
  switch (filter.written->test) {
    case FilterTest::tile:
    case FilterTest::main_tile:
    case FilterTest::under_tile: return has_tile(filter, position);
    case FilterTest::marked: return state.marks.has(position);
    case FilterTest::second_marked: return state.second_marks.has(position);
    case FilterTest::border:
      return position.x == first_.x || position.x == second_.x || position.y == first_.y ||
             position.y == second_.y;
    case FilterTest::stat:
      if (numbers.empty()) return main.stat != 0 || under.stat != 0;
      return main.stat == numbers[0] || under.stat == numbers[0];
    case FilterTest::modulo: return has_remainder(numbers, position);
    case FilterTest::random:
      return std::cmp_less(world::squares(++state.random_counter) % unsigned(numbers[0]),
                           numbers[1]);
    case FilterTest::copy_color: tile.color = main.color; break;
    case FilterTest::copy_tile: tile = main; break;
    // Tables cannot fill the tile queue.
    case FilterTest::queue: return false;
    case FilterTest::queue_or_saved: tile = state.brush; break;
    case FilterTest::offset: break;
  }
  return true;
}

bool ColonRange::has_tile(const Filter& filter, Point position) const {
  const world::Layers& tiles = machine_->state.board.tiles;
  const FilterTest layers = filter.written->test;
  const bool main_decides =
      layers == FilterTest::main_tile ||
      (layers == FilterTest::tile && tiles.at(Layer::main, position).kind == filter.tile.kind);
  const Tile& found = tiles.at(main_decides ? Layer::main : Layer::under, position);
  const tables::colon::TileName& wanted = filter.written->tile;
  return found.kind == filter.tile.kind && found.color == wanted.color.value_or(found.color) &&
         found.parameter == wanted.parameter.value_or(found.parameter);
}

}  // namespace edkit::editor
