#include "edkit/superzz/editor/calculation.hpp"

#include "edkit/superzz/tables/calculation.hpp"

namespace edkit::editor {
namespace {

/// What the letters of a calculation stand for. Their values are always known.
class Variables {
 public:
  explicit Variables(State& state) : state_(&state), stat_(state.run->stat) {}

  std::int32_t load(char letter) {
    if (const auto number = tables::register_of_letter(letter)) return state_->registers[*number];
    if (letter == 'X') return state_->cursor.x;
    return letter == 'Y' ? state_->cursor.y : byte(letter);
  }

  void store(char letter, tables::CalcValue known) {
    const std::int32_t value = *known;
    if (const auto number = tables::register_of_letter(letter)) {
      state_->registers[*number] = value;
    } else if (letter == 'X') {
      if (state_->board.contains({value, 0})) state_->cursor.x = value;
    } else if (letter == 'Y') {
      if (state_->board.contains({0, value})) state_->cursor.y = value;
    } else if (letter != 'T' || state_->settings.default_colors) {
      byte(letter) = low_byte(value);
    }
  }

 private:
  std::uint8_t& byte(char letter) {
    switch (letter) {
      case 'K': return state_->brush.kind;
      case 'L':
      case 'T': return state_->brush.color;
      case 'M': return state_->brush.parameter;
      case 'N': return state_->brush.stat;
      case 'S': return stat_;
      default: return state_->run->parameter;
    }
  }

  State* state_;
  /// A copy, which ends with the calculation.
  std::uint8_t stat_;
};

}  // namespace

void calculate(State& state, std::string_view calculation) {
  Variables variables{state};
  tables::run_calculation(calculation, variables);
}

}  // namespace edkit::editor
