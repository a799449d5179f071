#include "edkit/superzz/editor/form.hpp"

#include <algorithm>

#include "edkit/base/text.hpp"

namespace edkit::editor {
namespace {

constexpr std::uint8_t ctrl_u = 'U' % 32;

bool goes_forward(const Key& key) {
  return key.code == Key::Code::down || (key.code == Key::Code::tab && !key.shift);
}

bool goes_back(const Key& key) {
  return key.code == Key::Code::up || (key.code == Key::Code::tab && key.shift);
}

/// An upper-case Alt key answers to both cases.
bool answers_to(const FormRow& row, const Key& key) {
  const auto own = static_cast<char>(tables::head::AltKey::get(row.item.head()));
  const auto typed = static_cast<char>(key.typed());
  return key.alt && row.item.op() != Op::heading && own != 0 &&
         (typed == own || typed == to_lower(own));
}

/// The number after a key on the focused row, if the key changes it.
std::optional<std::uint32_t> edited_number(const FormRow& row, const Key& key) {
  const std::uint32_t max = row.item[Operand::max];
  const std::uint8_t typed = key.typed();
  if (key.code == Key::Code::left && row.value > row.item[Operand::min]) return row.value - 1;
  if (key.code == Key::Code::right && row.value < max) return row.value + 1;
  if (typed >= '0' && typed <= '9') return std::min(max, (10 * row.value) + typed - '0');
  if (typed == '\b') return std::min(max, row.value / 10);
  if (typed == ctrl_u) return 0;
  return std::nullopt;
}

}  // namespace

Form::Form(Machine& machine) : machine_(&machine) {
  for (Address address = machine.state.run->address;; address = instructions_.back().next()) {
    const Instruction instruction = decode(machine.tables(), tables::TableKind::editor, address);
    if (!instruction.type->belongs_to_form()) break;
    instructions_.push_back(instruction);
  }
  refresh(true);
}

void Form::walk(const Visit& visit, bool opening) {
  machine_->spend(8 * instructions_.size());
  bool shown = true;
  std::optional<Which> group;
  for (const Instruction& item : instructions_) {
    if (opening) machine_->begin(item);
    if (item.op() == Op::condition) {
      const auto value = read_field(*machine_, item.field());
      shown = value && tables::condition_passes(item[Operand::bits], *value);
    } else if (!shown) {
      continue;
    } else if (item.op() == Op::option_group) {
      group = item.field();
    } else if (item.op() == Op::mask) {
      const Which which = item.field();
      if (!opening && read_field(*machine_, which).value_or(0) != 0) machine_->begin(item);
      store_field(*machine_, which, 0);
    } else if (const auto row = row_of(item, group)) {
      visit(*row);
    }
  }
}

std::optional<FormRow> Form::row_of(const Instruction& item, std::optional<Which> group) {
  const auto label = machine_->tables().text(item[Operand::text]);
  if (!label) return std::nullopt;
  if (item.op() == Op::heading) return FormRow{item, *label};

  const std::optional<Which> which = item.op() == Op::option ? group : item.field();
  auto value = which ? read_field(*machine_, *which) : std::nullopt;
  if (!value) return std::nullopt;
  // A field too narrow for the bright bit shows the bright colours.
  if (item.op() == Op::color_item && which->width() <= 3) *value |= 8;
  return FormRow{item, *label, *which, *value};
}

void Form::refresh(bool opening) {
  rows_.clear();
  walk([&](const FormRow& row) { rows_.push_back(row); }, opening);
  while (focus_ < rows_.size() && rows_[focus_].item.op() == Op::heading) ++focus_;
  if (focus_ >= rows_.size()) focus_ = done_row(rows_);
  top_ = std::clamp(top_, focus_ - std::min(focus_, visible_form_rows - 1), focus_);
}

Dialog::Then Form::press(const Key& key) {
  if (picker_) {
    if (picker_->press(key) == Then::close) picker_.reset();
    refresh();
    return Then::stay;
  }

  const bool on_done = focus_ == done_row(rows_);
  const std::size_t focus = focus_;
  std::size_t index = 0;
  walk([&](const FormRow& row) {
    press_on_row(key, row, index == focus);
    if (answers_to(row, key)) focus_ = index;
    ++index;
  });
  if (!key.alt && (key.code == Key::Code::escape || (on_done && key.activates()))) {
    machine_->state.run->address = instructions_.back().next();
    return Then::close;
  }
  if (!key.alt) move_focus(key);
  refresh();
  return Then::stay;
}

void Form::press_on_row(const Key& key, const FormRow& row, bool focused) {
  const Op op = row.item.op();
  const bool clamps = focused ? key.alt || goes_forward(key) : !key.alt && goes_back(key);
  if (op == Op::number_item && clamps) {
    if (row.value < row.item[Operand::min]) {
      store(row, row.item[Operand::min]);
    } else if (row.value > row.item[Operand::max]) {
      store(row, row.item[Operand::max]);
    }
  } else if (answers_to(row, key) || (focused && !key.alt && key.activates())) {
    if (op == Op::check_box) store(row, row.value ^ 1);
    if (op == Op::option) store(row, row.item[Operand::value]);
  }
  if (focused && !key.alt) press_on_focused_row(key, row);
}

void Form::press_on_focused_row(const Key& key, const FormRow& row) {
  const Op op = row.item.op();
  const bool left = key.code == Key::Code::left;
  const bool right = key.code == Key::Code::right;
  if (op == Op::check_box && (row.value != 0 ? left : right)) store(row, row.value ^ 1);
  if (op == Op::number_item) {
    if (const auto number = edited_number(row, key)) store(row, *number);
  }
  if (op != Op::character_item && op != Op::color_item) return;

  if (left || right) {
    store(row, low_byte(left ? row.value - 1 : row.value + 1));
  } else if (key.activates()) {
    picker_.emplace(op == Op::color_item ? Picker::Of::colors : Picker::Of::characters,
                    low_byte(row.value), [this, row](std::uint8_t picked) { store(row, picked); });
  } else if (op == Op::character_item && key.is_printable()) {
    store(row, key.typed());
  }
}

void Form::store(const FormRow& row, std::uint32_t value) {
  machine_->begin(row.item);
  store_field(*machine_, row.which, value);
}

void Form::move_focus(const Key& key) {
  const auto takes_focus = [&](std::size_t index) {
    const FormRow& row = rows_[index];
    return row.item.op() != Op::heading &&
           (key.code != Key::Code::tab || !row.is_unselected_option());
  };
  if (goes_forward(key)) {
    ++focus_;
    while (focus_ < rows_.size() && !takes_focus(focus_)) ++focus_;
  } else if (goes_back(key)) {
    std::size_t after = std::min(focus_, rows_.size());
    while (after > 0 && !takes_focus(after - 1)) --after;
    if (after > 0) focus_ = after - 1;
  }
}

void Form::draw(Screen& screen) const {
  draw_form(screen, rows_, focus_, top_);
  if (picker_) picker_->draw(screen);
}

}  // namespace edkit::editor
