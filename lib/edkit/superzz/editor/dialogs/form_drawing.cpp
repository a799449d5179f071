#include <fmt/core.h>

#include "edkit/superzz/editor/dialogs/form.hpp"

namespace edkit::editor {
namespace {

constexpr std::uint8_t label_color = 0x07;
constexpr std::uint8_t value_color = 0x1F;

void draw_focus_mark(Screen& screen, int y, bool focused) {
  screen.put({0, y}, focused ? Look{0x10, 0x0B} : Look{0xFA, 0x08});
}

/// Returns the position after the label.
Point draw_label(Screen& screen, Point start, const FormRow& row) {
  const Point after = screen.write(start, row.label, label_color);
  const auto alt_key = low_byte(tables::head::AltKey::get(row.item.head()));
  if (const auto at = row.label.find(static_cast<char>(alt_key)); at != std::string_view::npos) {
    screen.put(start + Point{static_cast<int>(at), 0}, {alt_key, 0x0A});
  }
  return after;
}

void draw_swatch(Screen& screen, Point after_label, Look look, std::uint8_t code) {
  screen.fill(Rect::at(after_label + Point{1, 0}, {3, 1}), {0, look.color});
  screen.put(after_label + Point{2, 0}, look);
  screen.write(after_label + Point{6, 0}, fmt::format("({:02X})", code), label_color);
}

void draw_item(Screen& screen, int y, const FormRow& row) {
  const Op op = row.item.op();
  const std::uint8_t code = low_byte(row.value);
  const Point start{1, y};
  const Point after = draw_label(screen, {op == Op::check_box || op == Op::option ? 5 : 1, y}, row);
  switch (op) {
    case Op::check_box: screen.write(start, row.value != 0 ? "[X]" : "[ ]", value_color); break;
    case Op::option:
      screen.write(start, row.is_unselected_option() ? "(\xFF)" : "(\x07)", value_color);
      break;
    case Op::character_item: draw_swatch(screen, after, {code, value_color}, code); break;
    case Op::color_item: draw_swatch(screen, after, {0xFE, code}, code); break;
    default: {
      const std::size_t digits = fmt::formatted_size("{}", row.item[Operand::max]);
      screen.write(after, fmt::format("{:>{}}", row.value, digits), value_color);
    }
  }
}

}  // namespace

void draw_form(Screen& screen, std::span<const FormRow> rows, std::size_t focus, std::size_t top) {
  const auto [width, height] = screen.size();
  screen.fill(screen.bounds(), {});
  screen.fill({0, 0, width, 1}, {0, 0x30});
  screen.write({}, "Parameter edit", 0x30);

  for (int y = 1; y < height; ++y) {
    const std::size_t index = top + static_cast<std::size_t>(y - 1);
    if (index == done_row(rows)) {
      draw_focus_mark(screen, y, index == focus);
      screen.write({1, y}, "<Done>", 0x06);
      screen.write({2, y}, "Done", label_color);
    } else if (index >= rows.size()) {
      continue;
    } else if (rows[index].item.op() == Op::heading) {
      screen.write({0, y}, rows[index].label, 0x0E);
    } else {
      draw_focus_mark(screen, y, index == focus);
      draw_item(screen, y, rows[index]);
    }
  }
  if (top > 0) screen.put({width - 1, 1}, {0x1E, 0x0D});
  if (top + visible_form_rows <= done_row(rows)) screen.put({width - 1, height - 1}, {0x1F, 0x0D});
}

}  // namespace edkit::editor
