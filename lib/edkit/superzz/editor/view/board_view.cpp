#include <vector>

#include "edkit/superzz/editor/editor.hpp"
#include "edkit/superzz/tables/reveal.hpp"

namespace edkit::editor {
namespace {

constexpr std::uint8_t marked_color = 0x71;

class RevealingList {
 public:
  RevealingList(const Machine& machine, Address address) : machine_(&machine) {
    for (;; address = entries_.back().next()) {
      const Instruction entry = decode(machine.tables(), tables::TableKind::reveal_list, address);
      if (entry.is_last()) return;
      entries_.push_back(entry);
    }
  }

  Look apply(Point position, Look shown) const {
    for (const Instruction& entry : entries_) {
      machine_->spend(1);
      if (const Tile* tile = matching_tile(entry.head(), position)) {
        return revealed(entry, *tile, shown);
      }
    }
    return shown;
  }

 private:
  const Tile* matching_tile(Cell first, Point position) const {
    const auto on = [&](Layer layer) {
      const Tile& tile = machine_->state.board.tiles.at(layer, position);
      return matches(tables::match_of(first), tile, position) ? &tile : nullptr;
    };
    switch (tables::reveal_layer_of(first)) {
      case tables::RevealLayer::under: return on(Layer::under);
      case tables::RevealLayer::main: return on(Layer::main);
      case tables::RevealLayer::overlay: return on(Layer::overlay);
      case tables::RevealLayer::under_then_main: break;
    }
    const Tile* under = on(Layer::under);
    return under != nullptr ? under : on(Layer::main);
  }

  bool matches(tables::Match match, const Tile& tile, Point position) const {
    using enum tables::Match::Test;
    // A scenario can name floors beside those of the world.
    const std::uint32_t attributes =
        machine_->game().elements()[tile.kind].attributes |
        (machine_->state.floors[tile.kind] ? world::attribute::Floor::mask : 0);
    switch (match.test) {
      case always: return true;
      case has_stat: return tile.stat != 0;
      case unmarked: return !machine_->state.marks.has(position);
      case marked: return machine_->state.marks.has(position);
      case element_class: return world::attribute::Class::get(attributes) == match.number;
      case kind: return tile.kind == match.number;
      case attribute_clear: return ((attributes >> match.number) & 1) == 0;
      case attribute_set: return ((attributes >> match.number) & 1) != 0;
      case stat: return tile.stat == match.number;
      default: return false;
    }
  }

  static Look revealed(const Instruction& entry, const Tile& tile, Look look) {
    const auto color = low_byte(tables::reveal_look::Color::get(entry[Operand::look]));
    const auto character = low_byte(tables::reveal_look::Character::get(entry[Operand::look]));
    if (tables::reveal_match::XorColor::in(entry.head())) {
      look.color ^= color;
    } else {
      look.color = color != 0 ? color : tile.color;
    }
    if (!tables::reveal_match::SpecialCharacter::in(entry.head())) {
      look.character = character;
    } else if (character == tables::reveal_look::show_parameter) {
      look.character = tile.parameter;
    }
    return look;
  }

  const Machine* machine_;
  std::vector<Instruction> entries_;
};

}  // namespace

Screen draw_board(const Machine& machine, Rect area, std::optional<Address> revealing_list) {
  const State& state = machine.state;
  const Game& game = machine.game();
  std::optional<RevealingList> list;
  if (revealing_list) list.emplace(machine, *revealing_list);

  Screen screen{area.size()};
  screen.fill(screen.bounds(), world::backdrop);
  world::for_each_position(intersection(area, state.board.tiles.bounds()), [&](Point position) {
    Look look = look_at(state.board, position, game.elements(), game.starting_board());
    if (list) {
      look = list->apply(position, look);
    } else if (state.marks.has(position)) {
      look.color = marked_color;
    }
    screen.put(position - area.origin(), look);
  });
  return screen;
}

}  // namespace edkit::editor
