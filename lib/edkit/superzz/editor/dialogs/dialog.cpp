#include "edkit/superzz/editor/dialogs/dialog.hpp"

#include "edkit/base/text.hpp"
#include "edkit/superzz/editor/machine.hpp"

namespace edkit::editor {

Message::Message(Machine& machine, std::string text) : text_(std::move(text)) {
  machine.state.messages.push_back(text_);
}

Dialog::Then Message::press(const Key& key) {
  return key.code == Key::Code::enter || key.code == Key::Code::escape ? Then::close : Then::stay;
}

void Message::draw(Screen& screen) const {
  constexpr Rect box{1, 20, 78, 4};
  screen.frame(box, 0x4E);
  screen.write({box.x + 2, box.y + 1}, text_.substr(0, box.width - 4), 0x4E);
  screen.write({box.x + 2, box.y + 2}, "<Push return to continue>", 0x47);
}

Dialog::Then Picker::press(const Key& key) {
  // The picker ignores Shift, Ctrl and Alt.
  const char letter =
      key.code == Key::Code::character ? to_lower(static_cast<char>(key.value)) : ' ';
  if (key.code == Key::Code::pick) value_ = key.value;
  if (key.code == Key::Code::left || letter == 'h') --value_;
  if (key.code == Key::Code::right || letter == 'l') ++value_;
  if (key.code == Key::Code::up || letter == 'k') value_ -= 16;
  if (key.code == Key::Code::down || letter == 'j') value_ += 16;
  if (const auto digit = parse_integer({&letter, 1}, 16))
    value_ = low_byte((16 * std::int64_t{value_}) + *digit);
  if (key.code != Key::Code::pick && !key.activates()) return Then::stay;
  take_(value_);
  return Then::close;
}

void Picker::draw(Screen& screen) const {
  const auto place_of = [](int value) { return Point{31 + (value % 16), 4 + (value / 16)}; };
  const auto look_of = [&](int value, std::uint8_t color) {
    return subject_ == Of::colors ? Look{0x07, low_byte(value)} : Look{low_byte(value), color};
  };
  screen.frame(Rect::at(place_of(0) - Point{2, 2}, {20, 20}), 0x1B);
  for (int value = 0; value < 256; ++value) screen.put(place_of(value), look_of(value, 0x07));
  screen.frame(Rect::at(place_of(value_) - Point{1, 1}, {3, 3}), 0x08);
  screen.put(place_of(value_), look_of(value_, 0x0F));
}

}  // namespace edkit::editor
