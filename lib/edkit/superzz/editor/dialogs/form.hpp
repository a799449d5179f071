#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "edkit/superzz/editor/dialogs/dialog.hpp"
#include "edkit/superzz/editor/machine.hpp"
#include "edkit/superzz/editor/targets.hpp"

namespace edkit::editor {

/// A heading or an item that the conditions let through.
struct FormRow {
  Instruction item;
  std::string_view label;
  /// The field that the row edits. An option edits its group's field.
  Which which{0};
  std::uint32_t value = 0;

  bool is_unselected_option() const {
    return item.op() == Op::option && value != item[Operand::value];
  }
};

/// How many rows of a form the screen has room for, below the title.
constexpr std::size_t visible_form_rows = Screen::usual_size.height - 1;

/// A blank row and then Done follow a form's own rows.
constexpr std::size_t done_row(std::span<const FormRow> rows) {
  return rows.size() + 1;
}

/// Draws a whole screen, from row `top` on.
void draw_form(Screen& screen, std::span<const FormRow> rows, std::size_t focus, std::size_t top);

/// The form at the run's address. Closing the form moves the run to the instruction after it.
class Form final : public Dialog {
 public:
  explicit Form(Machine& machine);
  /// `instructions` must not be empty.
  Form(Machine& machine, std::vector<Instruction> instructions);

  View view() const override { return picker_ ? View::picker : View::form; }
  Then press(const Key& key) override;
  void draw(Screen& screen) const override;

  std::span<const Instruction> instructions() const { return instructions_; }
  std::span<const FormRow> rows() const { return rows_; }
  std::size_t focus() const { return focus_; }

 private:
  using Visit = std::function<void(const FormRow&)>;

  /// The purpose of a pass over the form's instructions.
  enum class Pass : std::uint8_t {
    /// The editor's first pass, which the trace shows.
    opening,
    /// Any other pass of the editor, in which masks store their zeros.
    acting,
    /// The model's own pass to find the rows to draw, which changes nothing.
    drawing,
  };

  /// Visits each row as it is reached, so that a change in one row shows in the later rows.
  void walk(Pass pass, const Visit& visit);
  std::optional<Which> open_group(const Instruction& item, const Instruction* unavailable);
  void apply_mask(const Instruction& item, Pass pass);
  std::optional<FormRow> row_of(const Instruction& item, std::optional<Which> group);
  void refresh(Pass pass);

  void press_on_row(const Key& key, const FormRow& row, bool focused);
  void press_on_focused_row(const Key& key, const FormRow& row);
  void store(const FormRow& row, std::uint32_t value);
  std::optional<std::size_t> next_focus(const Key& key) const;

  Machine* machine_;
  std::vector<Instruction> instructions_;
  std::vector<FormRow> rows_;
  /// An index of `rows_`, or `done_row`. The index is not adjusted when rows above it come and go,
  /// so it can lie past Done, where no row has the focus.
  std::size_t focus_ = 0;
  std::size_t top_ = 0;
  std::optional<Picker> picker_;
};

}  // namespace edkit::editor
