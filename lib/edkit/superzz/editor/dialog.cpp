#include "edkit/superzz/editor/dialog.hpp"

#include "edkit/superzz/editor/machine.hpp"

namespace edkit::editor {

Message::Message(Machine& machine, std::string text) : text_(std::move(text)) {
  machine.state.messages.push_back(text_);
}

void Message::draw(Screen& screen) const {
  constexpr Rect box{1, 20, 78, 4};
  screen.frame(box, 0x4E);
  screen.write({box.x + 2, box.y + 1}, text_.substr(0, box.width - 4), 0x4E);
  screen.write({box.x + 2, box.y + 2}, "<Press a key>", 0x47);
}

Dialog::Then Picker::press(const Key& key) {
  switch (key.code) {
    case Key::Code::pick: value_ = key.value; break;
    case Key::Code::left: --value_; break;
    case Key::Code::right: ++value_; break;
    case Key::Code::up: value_ -= 16; break;
    case Key::Code::down: value_ += 16; break;
    default: break;
  }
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
