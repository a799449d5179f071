#include <algorithm>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "edkit/base/text.hpp"
#include "edkit/superzz/editor/parameter_editor.hpp"
#include "edkit/superzz/editor/placement.hpp"
#include "edkit/superzz/tables/colon/command.hpp"
#include "edkit/superzz/world/appearance.hpp"

namespace edkit::editor {
namespace {

namespace colon = tables::colon;
using colon::Verb;
using FilterTest = colon::Filter::Test;

/// The size of the editor's buffer for an escaped command, and the last offset for an escape.
constexpr std::size_t longest_escaped_command = 127;
constexpr std::size_t last_escape_start = 99;

void change_board_info(Board& board, const colon::BoardInfoWord& word) {
  switch (word.operation) {
    case 's': board.screen = word.value; break;
    case 'u': board.user_data = word.value; break;
    case '=': board.flags = word.value; break;
    case '+': board.flags |= word.value; break;
    default: board.flags &= static_cast<std::uint16_t>(~word.value);
  }
}

std::uint8_t modified_byte(const colon::ModifyWord& word, std::uint8_t old, std::uint8_t saved) {
  switch (word.operation) {
    case '=': return word.value;
    case '+': return low_byte(old + word.value);
    case '-': return low_byte(old - word.value);
    case '&': return old & word.value;
    case '|': return old | word.value;
    case '^': return old ^ word.value;
    default: return saved;
  }
}

/// `placed` is the brush, unless a filter has replaced it.
void modify_tiles(State& state, Point position, const colon::ModifyWord& word, const Tile& placed) {
  constexpr std::string_view layer_letters = "umo";
  constexpr std::string_view field_letters = "kcp";
  constexpr std::array fields{&Tile::kind, &Tile::color, &Tile::parameter};
  for (std::size_t layer = 0; layer < layer_letters.size(); ++layer) {
    if (word.layers.find(layer_letters[layer]) == std::string::npos) continue;
    Tile& tile = state.board.tiles.at(world::all_layers[layer], position);
    const Tile& saved = world::all_layers[layer] == Layer::overlay ? state.overlay_brush : placed;
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (word.fields.find(field_letters[i]) == std::string::npos) continue;
      tile.*fields[i] = modified_byte(word, tile.*fields[i], saved.*fields[i]);
    }
  }
}

bool has_remainder(std::span<const int> numbers, Point position) {
  const std::int64_t sum =
      (std::int64_t{numbers[0]} * position.x) + (std::int64_t{numbers[1]} * position.y);
  const std::int64_t remainder = sum % numbers[2];
  const auto wanted = numbers.subspan(3);
  return std::ranges::find(wanted, remainder < 0 ? remainder + numbers[2] : remainder) !=
         wanted.end();
}

/// The editor knows only the world's names. Without a world, the source's constants are used.
std::optional<std::uint8_t> kind_of(const Game& game, const colon::TileName& tile) {
  return game.document().elements ? game.elements().kind_named(tile.name)
                                  : game.kind_named(tile.name);
}

/// Runs a command whose tiles all name an element.
class CommandRunner {
 public:
  CommandRunner(Machine& machine, const colon::Command& command)
      : machine_(&machine), state_(&machine.state), command_(&command) {
    const auto place_of = [&](const colon::Point& point) {
      return Point{point.x.at(state_->cursor.x), point.y.at(state_->cursor.y)};
    };
    if (!command.points.empty()) {
      first_ = place_of(command.points.front());
      second_ = place_of(command.points.back());
    } else if (command.starts_at_cursor()) {
      first_ = second_ = state_->clamped_cursor();
    } else {
      const Size size = state_->board.tiles.size();
      second_ = {size.width - 1, size.height - 1};
    }
    for (const colon::Filter& filter : command.filters) {
      filters_.push_back({&filter, kind_of(machine.game(), filter.tile).value_or(0)});
    }
    if (const auto& name = command.tile) {
      tile_ = {*kind_of(machine.game(), *name), name->color.value_or(0),
               name->parameter.value_or(0)};
    }
  }

  std::optional<std::string> run() {
    const Verb verb = command_->type->verb;
    if (verb != Verb::move && command_->needs_points_on_board()) {
      for (const Point corner : {first_, second_}) {
        if (!state_->board.contains(corner)) machine_->stop_off_board("the point", corner);
      }
    }
    switch (verb) {
      case Verb::move: move_cursor(); break;
      case Verb::board_info:
        for (const auto& word : command_->board_info) change_board_info(state_->board, word);
        break;
      case Verb::reseed:
        state_->random_counter = static_cast<std::uint64_t>(command_->number.value_or(0)) << 32;
        break;
      case Verb::status:
        if (!command_->number) state_->status_line = !state_->status_line;
        if (command_->number.value_or(-1) >= 0) state_->status_line = command_->number == 1;
        break;
      case Verb::debug: break;
      case Verb::exchange_marks: std::swap(state_->marks, state_->second_marks); break;
      case Verb::mark_only: mark_only(); break;
      case Verb::count: return count();
      case Verb::horizontal_flip: flip({Layer::under, Layer::main}, Flip::horizontal); break;
      case Verb::vertical_flip: flip({Layer::under, Layer::main}, Flip::vertical); break;
      case Verb::over_horizontal_flip: flip({Layer::overlay}, Flip::horizontal); break;
      case Verb::over_vertical_flip: flip({Layer::overlay}, Flip::vertical); break;
      case Verb::crop: crop_board(*machine_, area()); break;
      default: for_each([this](Point position) { act_at(position); });
    }
    return std::nullopt;
  }

 private:
  struct Filter {
    const colon::Filter* written;
    /// The element that a tile filter names.
    std::uint8_t kind;
  };

  Rect rectangle() const { return enclosing(Rect::at(first_, {1, 1}), Rect::at(second_, {1, 1})); }
  Rect area() const { return intersection(rectangle(), state_->board.tiles.bounds()); }

  /// Visits the positions that pass the marks and filters, row by row from the first corner.
  void for_each(const std::function<void(Point)>& act) {
    const Rect visited = area();
    machine_->spend(visited.size().area() * (2 + filters_.size()));
    world::for_each_position(Rect::at({}, visited.size()), [&](Point step) {
      Point position{first_.x <= second_.x ? visited.x + step.x : visited.right() - 1 - step.x,
                     first_.y <= second_.y ? visited.y + step.y : visited.bottom() - 1 - step.y};
      if (passes(position)) act(position);
    });
  }

  /// An offset filter moves `position`.
  bool passes(Point& position) {
    using enum colon::Prefix;
    if (command_->prefix == (state_->marks.has(position) ? unmarked : marked)) return false;
    for (const Filter& filter : filters_) {
      if (filter.written->test == FilterTest::offset) {
        const auto offset = [&](std::size_t axis) {
          return std::clamp(filter.written->numbers[axis], -0x10000, 0x10000);
        };
        position = position + Point{offset(0), offset(1)};
        if (!state_->board.contains(position)) return false;
      } else if (test(filter, position) == filter.written->inverted) {
        return false;
      }
    }
    return true;
  }

  bool test(const Filter& filter, Point position) {
    const std::vector<int>& numbers = filter.written->numbers;
    const Tile& main = state_->board.tiles.at(Layer::main, position);
    const Tile& under = state_->board.tiles.at(Layer::under, position);
    const auto is_named = [&](const Tile& found) {
      const colon::TileName& wanted = filter.written->tile;
      return found.kind == filter.kind && found.color == wanted.color.value_or(found.color) &&
             found.parameter == wanted.parameter.value_or(found.parameter);
    };
    switch (filter.written->test) {
      case FilterTest::tile: return is_named(main.kind == filter.kind ? main : under);
      case FilterTest::main_tile: return is_named(main);
      case FilterTest::under_tile: return is_named(under);
      case FilterTest::marked: return state_->marks.has(position);
      case FilterTest::second_marked: return state_->second_marks.has(position);
      case FilterTest::border:
        return position.x == first_.x || position.x == second_.x || position.y == first_.y ||
               position.y == second_.y;
      case FilterTest::stat:
        if (numbers.empty()) return main.stat != 0 || under.stat != 0;
        return main.stat == numbers[0] || under.stat == numbers[0];
      case FilterTest::modulo: return has_remainder(numbers, position);
      case FilterTest::random:
        return std::cmp_less(world::squares(++state_->random_counter) % unsigned(numbers[0]),
                             numbers[1]);
      case FilterTest::copy_color: tile_.color = main.color; break;
      case FilterTest::copy_tile: tile_ = main; break;
      // Tables cannot fill the tile queue.
      case FilterTest::queue: return false;
      case FilterTest::queue_or_saved: tile_ = state_->brush; break;
      case FilterTest::offset: break;
    }
    return true;
  }

  void move_cursor() {
    state_->cursor = first_;
    if (state_->board.contains(state_->cursor)) return;
    machine_->warn("cursor-off-board",
                   fmt::format("this moves the cursor to {}, {}, which is off the board",
                               state_->cursor.x, state_->cursor.y));
  }

  void act_at(Point position) {
    const auto tile_on = [&](Layer layer) -> Tile& {
      return state_->board.tiles.at(layer, position);
    };
    switch (command_->type->verb) {
      case Verb::place: place_tile(*machine_, Layer::main, position, tile_); break;
      case Verb::write: write_tile(*machine_, Layer::main, position, tile_); break;
      case Verb::write_under: write_tile(*machine_, Layer::under, position, tile_); break;
      case Verb::floor_place: place_floor(position); break;
      case Verb::erase_twice: delete_tile(*machine_, position); [[fallthrough]];
      case Verb::erase: delete_tile(*machine_, position); break;
      case Verb::color:
        tile_on(Layer::main).color = command_->color.value_or(state_->brush.color);
        break;
      case Verb::over_color:
        tile_on(Layer::overlay).color = command_->color.value_or(state_->overlay_brush.color);
        break;
      case Verb::over_place:
        place_tile(*machine_, Layer::overlay, position, state_->overlay_brush);
        break;
      case Verb::over_erase: delete_overlay_tile(*machine_, position); break;
      case Verb::exchange_layer: exchange_layers(*machine_, position); break;
      case Verb::mark: state_->marks.set(position, true); break;
      case Verb::unmark: state_->marks.set(position, false); break;
      case Verb::toggle: state_->marks.set(position, !state_->marks.has(position)); break;
      default:
        for (const colon::ModifyWord& word : command_->modifications) {
          machine_->spend(4 + word.layers.size() + word.fields.size());
          modify_tiles(*state_, position, word, tile_);
        }
    }
  }

  void place_floor(Point position) {
    const std::uint8_t main = state_->board.tiles.at(Layer::main, position).kind;
    if (state_->board.tiles.at(Layer::under, position).kind != 0) return;
    if (main != 0 && state_->floors[main]) return;
    write_tile(*machine_, main == 0 ? Layer::main : Layer::under, position, tile_);
  }

  void mark_only() {
    machine_->spend_on_whole_state();
    Marks marks{state_->board.tiles.size()};
    for_each([&](Point position) { marks.set(position, true); });
    state_->marks = std::move(marks);
  }

  std::string count() {
    const std::size_t all = rectangle().size().area();
    std::size_t matches = command_->is_filtered() ? 0 : all;
    if (command_->is_filtered()) for_each([&](Point /*position*/) { ++matches; });
    return fmt::format("{}/{} ({:4.1f}%)", matches, all, 100 * double(matches) / double(all));
  }

  void flip(std::initializer_list<Layer> layers, Flip way) {
    for (const Layer layer : layers) flip_tiles(*machine_, layer, area(), way);
  }

  Machine* machine_;
  State* state_;
  const colon::Command* command_;
  /// The corners of the range, which may be off the board.
  Point first_;
  Point second_;
  std::vector<Filter> filters_;
  /// The tile to place, which some filters change.
  Tile tile_ = state_->brush;
};

/// `stored` is the string's number if the editor parses the string in place, and so cuts it.
std::optional<std::string> run_text(Machine& machine, std::string_view text,
                                    std::optional<Cell> stored) {
  if (text.empty()) return std::nullopt;
  machine.spend(64);
  auto parsed = colon::parse(text);
  if (const auto* refusal = std::get_if<colon::Refusal>(&parsed)) {
    switch (refusal->reason) {
      case colon::Refusal::Reason::syntax: return "Syntax error: " + refusal->message;
      case colon::Refusal::Reason::unknown_command: return "Improper command: " + refusal->message;
      case colon::Refusal::Reason::restricted: return std::nullopt;
    }
  }
  const auto& command = std::get<colon::Command>(parsed);
  if (stored && command.cut) {
    machine.state.cut_strings[*stored] = {*command.cut, command.is_changed_by_cut()};
  }
  for (const colon::TileName& tile : command.tiles()) {
    machine.spend(world::Elements::count);
    if (kind_of(machine.game(), tile)) continue;
    return fmt::format("Improper tile specification: no element is named '{}'", tile.name);
  }
  return CommandRunner{machine, command}.run();
}

std::optional<std::string> run_escaped_text(Machine& machine, std::string_view text) {
  using enum colon::Piece::Kind;
  constexpr std::string_view too_long = "Too long escaped colon command";
  std::string command;
  for (const colon::Piece& piece : colon::split_escapes(text)) {
    const bool is_escape = piece.kind != literal || piece.text == "`";
    if (is_escape && command.size() > last_escape_start) return std::string{too_long};
    const std::int32_t value = machine.state.registers[piece.register_number];
    if (piece.kind == unsigned_register && value < 0) return std::nullopt;
    if (piece.kind == unsigned_register) command += fmt::format("{}", value);
    if (piece.kind == signed_register) command += fmt::format("{:+}", value);
    if (piece.kind == literal) command += piece.text;
  }
  if (command.size() > longest_escaped_command) return std::string{too_long};
  machine.trace_line("    :" + printable(command));
  return run_text(machine, command, std::nullopt);
}

}  // namespace

std::optional<std::string> run_command(Machine& machine, const Instruction& instruction) {
  const std::string_view text = machine.text_of(instruction).value_or("");
  machine.spend(text.size());
  if (instruction.op() == Op::escaped_command) return run_escaped_text(machine, text);
  return run_text(machine, text, instruction[Operand::text]);
}

}  // namespace edkit::editor
