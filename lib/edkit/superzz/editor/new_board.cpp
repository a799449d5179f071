#include <algorithm>

#include "edkit/superzz/editor/parameter_editor.hpp"
#include "edkit/superzz/editor/view/screen.hpp"

namespace edkit::editor {
namespace {

constexpr Address last_header_address = 0xFFF0;

bool is_proper(const Instruction& header) {
  return header.address <= last_header_address &&
         header.head() == tables::type_of(Op::new_board).opcode &&
         header[Operand::stat_count] <= tables::most_new_stats;
}

Size new_size(const Machine& machine, const Instruction& header) {
  const auto side = [&](Operand operand, int usual) {
    return header[operand] != 0 ? header[operand] : usual;
  };
  const Size size{side(Operand::width, Screen::usual_size.width),
                  side(Operand::height, Screen::usual_size.height)};
  if (size.area() > world::max_board_positions) {
    machine.stop(
        "board-size",
        fmt::format("a board of {} x {} could not be loaded again; the most is {} positions",
                    size.width, size.height, world::max_board_positions));
  }
  return size;
}

}  // namespace

std::optional<Address> make_new_board(Machine& machine, Address root) {
  State& state = machine.state;
  Board& board = state.board;
  const Instruction header = decode(machine.tables(), tables::TableKind::editor, root);
  if (root == 0 || !is_proper(header)) {
    state.replace_board({world::Layers{board.tiles.size()}});
    return std::nullopt;
  }

  machine.begin(header);
  const bool keeps_size =
      state.board_opened && tables::board_option::KeepSize::in(header[Operand::board_option]);
  state.replace_tiles(world::Layers{keeps_size ? board.tiles.size() : new_size(machine, header)});
  board.exits = {};
  // If the number of stats stays the same, the editor keeps the stats and their XY records.
  if (board.stats.size() != header[Operand::stat_count]) {
    board.stats.resize(std::max<std::size_t>(1, header[Operand::stat_count]));
    for (Stat& stat : board.stats) stat = {stat.speed, stat.misc};
  }
  return header.next();
}

}  // namespace edkit::editor
