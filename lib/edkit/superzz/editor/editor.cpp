#include "edkit/superzz/editor/editor.hpp"

#include <algorithm>
#include <utility>

#include "edkit/superzz/editor/parameter_editor.hpp"
#include "edkit/superzz/editor/placement.hpp"
#include "edkit/superzz/editor/targets.hpp"
#include "edkit/superzz/tables/menu.hpp"

namespace edkit::editor {

Editor::Editor(Machine machine) : machine_(std::move(machine)) {
  settle();
}

View Editor::view() const {
  if (dialog_) return dialog_->view();
  return revealing_list_ ? View::reveal : View::board;
}

Screen Editor::screen() const {
  Screen screen = draw_board(Rect::at(state().scroll, Screen::usual_size));
  if (dialog_) dialog_->draw(screen);
  return screen;
}

void Editor::arrange(const std::function<void(Machine&)>& change) {
  machine_.trace_line("given");
  change(machine_);
  settle();
}

void Editor::open_new_board() {
  machine_.trace_line("new board");
  const Address root =
      state().settings.editor_auto ? machine_.tables().numbered_root(tables::root::new_board) : 0;
  if (const std::optional<Address> editor = make_new_board(machine_, root)) {
    start_run({*editor}, [this] {
      if (!state().board.contains(state().cursor)) machine_.state.cursor = {};
    });
  } else if (root != 0) {
    dialog_ = std::make_unique<Message>(machine_, "The ED1 65 command is used improperly");
  }
  resume();
}

void Editor::press(const Key& key, Diagnostics& diagnostics) {
  const bool is_stray = key.code == Key::Code::pick && view() != View::picker;
  if (is_stray) {
    diagnostics.warning(key.span, "stray-pick", "{} does nothing, because no picker is open{}",
                        key.name(), view() == View::form ? "; in a form, Space opens one" : "");
  }
  machine_.trace_line("key " + key.name());
  if (is_stray) return;
  if (dialog_) {
    if (dialog_->press(key) == Dialog::Then::close) dialog_.reset();
  } else if (revealing_list_) {
    revealing_list_.reset();
  } else {
    press_on_board(key);
  }
  resume();
}

void Editor::resume() {
  std::optional<Run>& run = machine_.state.run;
  while (!dialog_ && next_) {
    if (run) {
      dialog_ = continue_run(machine_);
      if (dialog_) break;
      answer_ = std::exchange(run, std::nullopt)->parameter;
      machine_.trace_line(fmt::format("result 0x{:02X}", answer_));
    }
    std::exchange(next_, nullptr)();
  }
  settle();
}

/// As in an element's root, an address from $100 to $1FF asks for a character. A lower address
/// leaves the parameter unchanged.
void Editor::start_run(Run run, Continuation then) {
  answer_ = run.parameter;
  if (run.address >= tables::first_editor_root) {
    machine_.state.run = run;
    if (const XyRecord* record = current_record(machine_)) machine_.state.run->remembered = *record;
  } else if (run.address >= tables::ask_for_character) {
    dialog_ = std::make_unique<Picker>(Picker::Of::characters, run.parameter,
                                       [this](std::uint8_t picked) { answer_ = picked; });
  }
  next_ = std::move(then);
}

void Editor::settle() {
  State& state = machine_.state;
  const auto follow = [](int scroll, int cursor, int visible) {
    return std::clamp(scroll, cursor - visible + 1, cursor);
  };
  state.scroll = {follow(state.scroll.x, state.cursor.x, Screen::usual_size.width),
                  follow(state.scroll.y, state.cursor.y, Screen::usual_size.height)};
  machine_.trace_changes();
}

void Editor::press_on_board(const Key& key) {
  State& state = machine_.state;
  if (state.text_entry && enter_text(key)) return;
  const auto step = [&](Point by) {
    state.cursor = state.cursor + by;
    state.cursor = state.clamped_cursor();
  };
  switch (key.code) {
    case Key::Code::function: open_menu(menu_number(key)); break;
    case Key::Code::up: step({0, -1}); break;
    case Key::Code::down: step({0, 1}); break;
    case Key::Code::left: step({-1, 0}); break;
    case Key::Code::right: step({1, 0}); break;
    case Key::Code::escape: state.text_entry.reset(); break;
    case Key::Code::enter:
      state.brush = state.board.tiles.at(Layer::main, machine_.cursor_tile());
      if (machine_.tables().element_root(state.brush.kind) >= tables::first_editor_root) {
        edit_brush_parameter();
      }
      break;
    default:
      if (key.activates() && state.board.contains(state.cursor)) {
        state.marks.set(state.cursor, !state.marks.has(state.cursor));
      }
  }
}

bool Editor::enter_text(const Key& key) {
  State& state = machine_.state;
  if (key.is_printable()) {
    type_character(key.typed());
  } else if (!key.alt && key.typed() == control_code('P')) {
    start_run({tables::ask_for_character, ' '}, [this] {
      if (answer_ != 0) type_character(answer_);
    });
  } else if (key.code == Key::Code::enter) {
    state.cursor.x = *state.text_entry;
    if (state.cursor.y + 1 < state.board.tiles.size().height) ++state.cursor.y;
  } else if (key.code == Key::Code::backspace) {
    if (state.cursor.x > 0) --state.cursor.x;
  } else {
    return false;
  }
  return true;
}

void Editor::type_character(std::uint8_t character) {
  State& state = machine_.state;
  machine_.return_to(typing_item_);
  Tile letter = state.brush;
  letter.parameter = character;
  write_tile(machine_, Layer::main, machine_.cursor_tile(), letter);
  const int width = state.board.tiles.size().width;
  if (state.cursor.x >= width) return;
  ++state.cursor.x;
  if (state.cursor.x == width) {
    machine_.warn("cursor-off-board",
                  "typing in the last column moves the cursor past the right edge");
  }
}

void Editor::open_menu(unsigned number) {
  if (machine_.tables().numbered_root(number) < tables::code_start) return;
  tables::MenuContents menu = read_menu(machine_.tables(), number);
  machine_.spend(menu.entries.size());
  if (menu.endless) {
    machine_.begin(menu.entries.back());
    machine_.stop("endless-menu",
                  fmt::format("menu {} never comes to an ED 2; the editor hangs or shows rubbish",
                              tables::menu_key_name(number)));
  }
  if (!menu.entries.empty() && menu.entries.front().op() == Op::immediate) {
    choose(menu.entries.front());
    return;
  }
  dialog_ = std::make_unique<Menu>(
      machine_, std::move(menu.entries),
      [this](const Instruction& item) { next_ = [this, item] { choose(item); }; });
}

void Editor::choose(const Instruction& item) {
  namespace abnormal = tables::abnormal_flag;
  machine_.begin(item);
  const Cell kind = item[Operand::item_kind];
  const Cell flag = item[Operand::item_flag];
  switch (tables::action_of(flag)) {
    case tables::Action::place_element:
      if (tables::normal_flag::TextEntry::in(flag)) typing_item_ = item.address;
      choose_element(kind, flag);
      break;
    case tables::Action::reveal: revealing_list_ = kind; break;
    case tables::Action::run_editor:
      start_run({.address = kind,
                 .parameter = low_byte(abnormal::InitialValue::get(flag)),
                 .stat = low_byte(abnormal::SavedStat::in(flag) ? state().brush.stat : 0)},
                [this, flag] { follow_up(flag); });
  }
}

void Editor::choose_element(Cell kind, Cell flag) {
  State& state = machine_.state;
  const std::uint8_t element = low_byte(tables::item_kind::Element::get(kind));
  const Cell defaults =
      machine_.tables().default_of(element).value_or(tables::default_value::when_absent);
  std::optional<std::uint8_t> stat = low_byte(tables::item_kind::Stat::get(kind));
  if (tables::normal_flag::NewStat::in(flag)) {
    stat = add_stat(state.board, {low_byte(tables::default_value::Speed::get(defaults))});
  }
  if (!stat) {
    dialog_ = std::make_unique<Message>(machine_, "Too many stats");
    return;
  }
  state.brush = {element, apply_color_mode(state, flag), 0, *stat};

  const Cell root = machine_.tables().element_root(element);
  if (tables::normal_flag::TextEntry::in(flag)) {
    state.text_entry = state.text_entry ? std::nullopt : std::optional{state.cursor.x};
  } else if (root >= tables::first_editor_root) {
    state.brush.parameter = low_byte(defaults);
    place_brush();
    edit_brush_parameter();
  } else {
    // The root is the parameter itself, or the character at which a picker starts.
    start_run({root, low_byte(root)}, [this] {
      machine_.state.brush.parameter = answer_;
      place_brush();
    });
  }
}

void Editor::place_brush() {
  place_tile(machine_, Layer::main, machine_.cursor_tile(), state().brush);
}

void Editor::follow_up(Cell flag) {
  namespace abnormal = tables::abnormal_flag;
  if (!abnormal::DefaultAfter::in(flag) && !abnormal::EditAfter::in(flag)) return;
  const Point position = machine_.cursor_tile();
  const std::uint8_t kind = state().brush.kind;
  if (kind != state().board.tiles.at(Layer::main, position).kind) return;
  const std::optional<Cell> defaults = machine_.tables().default_of(kind);
  if (abnormal::DefaultAfter::in(flag) && defaults) set_parameters(position, low_byte(*defaults));
  if (abnormal::EditAfter::in(flag)) edit_brush_parameter();
}

/// The result goes to the tile where the run began, even if the run moves the cursor.
void Editor::edit_brush_parameter() {
  const Tile brush = state().brush;
  const Point position = machine_.cursor_tile();
  start_run({machine_.tables().element_root(brush.kind), brush.parameter, brush.stat,
             find_record_key(machine_, brush.stat, position)},
            [this, position] { set_parameters(position, answer_); });
}

/// The editor sets the parameter even if it refused to place the tile.
void Editor::set_parameters(Point position, std::uint8_t parameter) {
  State& state = machine_.state;
  state.brush.parameter = parameter;
  // The run may have cropped the position away.
  if (state.board.contains(position))
    state.board.tiles.at(Layer::main, position).parameter = parameter;
}

}  // namespace edkit::editor
