#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "edkit/base/diagnostics.hpp"
#include "edkit/superzz/editor/dialogs/dialog.hpp"
#include "edkit/superzz/editor/keys.hpp"
#include "edkit/superzz/editor/machine.hpp"
#include "edkit/superzz/editor/view/screen.hpp"

namespace edkit::editor {

/// The board editor of Super ZZ Zero, as far as its tables drive it. Where the real editor would
/// exit, hang or crash, a function throws an `InputError` at the instruction. After that, only the
/// const functions may be called.
class Editor {
 public:
  explicit Editor(Machine machine);
  Editor(const Editor&) = delete;
  Editor& operator=(const Editor&) = delete;

  const Machine& machine() const { return machine_; }
  const State& state() const { return machine_.state; }
  View view() const;

  /// Lets `change` alter the state directly, as no key could.
  void arrange(const std::function<void(Machine&)>& change);
  /// Goes to a board that does not exist yet. No dialog may be open.
  void open_new_board();
  /// Handles the key, and runs until the editor waits for the next key. Warns of a `Pick=N` that
  /// finds no picker open.
  void press(const Key& key, Diagnostics& diagnostics);

  Screen screen() const;
  /// `area` may reach past the board's edges. A revealing list is shown in place of the marks.
  Screen draw_board(Rect area) const;

 private:
  using Continuation = std::function<void()>;

  void resume();
  void start_run(Run run, Continuation then);
  /// Scrolls the cursor into view, and lets the trace show what has changed.
  void settle();

  void press_on_board(const Key& key);
  bool enter_text(const Key& key);
  void type_character(std::uint8_t character);
  void open_menu(unsigned number);
  void choose(const Instruction& item);
  void choose_element(Cell kind, Cell flag);
  void place_brush();
  void follow_up(Cell flag);
  void edit_brush_parameter();
  void set_parameters(Point position, std::uint8_t parameter);

  Machine machine_;
  std::unique_ptr<Dialog> dialog_;
  std::optional<Address> revealing_list_;
  /// What to do once the dialog has closed and the run has ended.
  Continuation next_;
  /// The result of the latest run or picker.
  std::uint8_t answer_ = 0;
  /// The menu item that began text entry, for messages about typing.
  Address typing_item_ = 0;
};

}  // namespace edkit::editor
