#include "edkit/superzz/editor/parameter_editor.hpp"

#include <utility>

#include "edkit/superzz/editor/colon_command.hpp"
#include "edkit/superzz/editor/dialogs/form.hpp"
#include "edkit/superzz/editor/placement.hpp"
#include "edkit/superzz/editor/targets.hpp"
#include "edkit/superzz/tables/calculation.hpp"
#include "edkit/superzz/tables/instruction.hpp"

namespace edkit::editor {
namespace {

/// The variables of a calculation, by letter. Unlike the linter's, their values are always known.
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
  /// `S` is a copy of the selected stat's number, and lasts only until the calculation ends.
  std::uint8_t stat_;
};

namespace head = tables::head;

[[noreturn]] void stop_at_improper(const Machine& machine, const Instruction& instruction) {
  std::string fault = fmt::format("${:04X} is no instruction", instruction.head());
  if (instruction.type->scope == tables::Scope::inside_form) {
    fault = fmt::format("{} stands outside a form", instruction.type->spelling);
  } else if (instruction.type->scope == tables::Scope::board_header) {
    fault = "ED 2 can only start the new-board editor";
  }
  machine.stop("improper-instruction", fault + "; the editor exits here without saving");
}

/// Carries out the instructions that do not wait for a key.
class Executor {
 public:
  explicit Executor(Machine& machine)
      : machine_(&machine), state_(&machine.state), run_(&*machine.state.run) {}

  void look_up(const Instruction& instruction) {
    for (const Cell pair : instruction.pairs()) {
      if (tables::pair::Key::get(pair) != run_->parameter) continue;
      state_->registers[0] = static_cast<std::int32_t>(tables::pair::Value::get(pair));
    }
  }

  void set_register(const Instruction& instruction) {
    register_of(instruction) = instruction[Operand::value];
  }

  void transfer(const Instruction& instruction) {
    const Which which = instruction.field();
    const auto field = read_field(*machine_, which);
    if (!field) return;
    const Cell how = instruction.head();
    const auto held = static_cast<std::uint32_t>(register_of(instruction));
    const bool adds = head::Adds::in(how);
    if (head::SetsRegister::in(how)) {
      register_of(instruction) = static_cast<std::int32_t>(adds ? held + *field : *field);
    }
    if (head::WritesTarget::in(how) && which.transfer_can_store()) {
      write_target(*machine_, which, adds ? held + *field : held);
    }
  }

  /// Returns false if the board has no room for the stat, which ends the run.
  bool select_named_stat(const Instruction& instruction) {
    const Cell number = instruction[Operand::text];
    const auto name = machine_->text_of(instruction);
    if (!name) {
      machine_->stop(
          "bad-string",
          fmt::format("there is no string {}; the editor exits here without saving", number));
    }
    auto stat = number != 0 ? stat_named(*name) : std::nullopt;
    if (!stat) {
      stat = add_stat(state_->board, {.speed = low_byte(instruction[Operand::speed]),
                                      .text = fmt::format("@{}\n", *name)});
    }
    run_->stat = stat.value_or(run_->stat);
    return stat.has_value();
  }

  void select_stat(const Instruction& instruction) {
    const Cell stat = instruction[Operand::stat];
    run_->stat = stat == tables::from_saved_tile ? state_->brush.stat : low_byte(stat);
  }

  void edit_text() {
    if (state_->board.stat(run_->stat) != nullptr) state_->edited_texts.push_back(run_->stat);
  }

  void place(const Instruction& instruction) {
    using namespace tables::place_flag;
    const Cell kind = instruction[Operand::place_kind];
    const Cell flag = instruction[Operand::place_flag];
    Tile tile = state_->brush;
    if (kind != tables::from_saved_tile) tile.kind = low_byte(kind);
    if (SelectedStat::in(flag)) tile.stat = run_->stat;
    if (ParameterValue::in(flag)) tile.parameter = run_->parameter;
    tile.color = apply_color_mode(*state_, flag);

    const Point position = machine_->cursor_tile();
    (NoFloors::in(flag) ? write_tile : place_tile)(*machine_, Layer::main, position, tile);
    if (SaveTile::in(flag)) state_->brush = tile;

    run_->record = find_record_key(*machine_, tile.stat, position);
    XyRecord* record = current_record(*machine_);
    if (record == nullptr) return;
    if (CopyRecord::in(flag)) {
      record->pointer = run_->remembered.pointer;
      record->delay = run_->remembered.delay;
      record->flags |= run_->remembered.flags & (XyRecord::User::mask | XyRecord::Lock::mask);
    }
    run_->remembered = *record;
  }

  void fill_overlay(const Instruction& instruction) {
    const Tile tile{low_byte(instruction[Operand::overlay_kind]),
                    low_byte(instruction[Operand::color]),
                    low_byte(instruction[Operand::character])};
    machine_->spend(state_->board.tiles.size().area());
    world::for_each_position(state_->board.tiles.bounds(), [&](Point position) {
      place_tile(*machine_, Layer::overlay, position, tile);
    });
  }

  void calculate(const Instruction& instruction) {
    const std::string_view text = machine_->text_of(instruction).value_or("");
    machine_->spend(text.size());
    Variables variables{*state_};
    tables::run_calculation(text, variables);
  }

 private:
  std::int32_t& register_of(const Instruction& instruction) {
    return state_->registers[head::Register::get(instruction.head())];
  }

  std::optional<std::uint8_t> stat_named(std::string_view name) const {
    const std::string wanted = tables::stat_name_key(name);
    for (std::size_t number = 1; number <= state_->board.stats.size(); ++number) {
      const auto found = name_of(*state_->board.stat(number));
      machine_->spend(1 + found.value_or("").size());
      if (found && tables::stat_name_key(*found) == wanted) return low_byte(number);
    }
    return std::nullopt;
  }

  Machine* machine_;
  State* state_;
  Run* run_;
};

}  // namespace

std::unique_ptr<Dialog> continue_run(Machine& machine) {
  Run& run = *machine.state.run;
  Executor execute{machine};
  for (;;) {
    const Instruction instruction =
        decode(machine.tables(), tables::TableKind::editor, run.address);
    if (instruction.op() == Op::heading) return std::make_unique<Form>(machine);
    machine.begin(instruction);
    run.address = instruction.next();

    switch (instruction.op()) {
      case Op::end: return nullptr;
      case Op::default_value: break;
      case Op::look_up: execute.look_up(instruction); break;
      case Op::set_register: execute.set_register(instruction); break;
      case Op::transfer: execute.transfer(instruction); break;
      case Op::calculate: execute.calculate(instruction); break;
      case Op::select_stat: execute.select_stat(instruction); break;
      case Op::edit_text: execute.edit_text(); break;
      case Op::place: execute.place(instruction); break;
      case Op::fill_overlay: execute.fill_overlay(instruction); break;
      case Op::name_stat:
        if (!execute.select_named_stat(instruction)) return nullptr;
        break;
      case Op::ask_character:
        return std::make_unique<Picker>(Picker::Of::characters, run.parameter,
                                        [&run](std::uint8_t picked) { run.parameter = picked; });
      case Op::command:
      case Op::escaped_command:
        run.record.reset();
        if (auto message = run_command(machine, instruction)) {
          return std::make_unique<Message>(machine, std::move(*message));
        }
        break;
      default: stop_at_improper(machine, instruction);
    }
  }
}

}  // namespace edkit::editor
