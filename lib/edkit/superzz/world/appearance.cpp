#include "edkit/superzz/world/appearance.hpp"

#include <algorithm>
#include <bit>

namespace edkit::world {
namespace {

namespace major_code {
using Mode = BitField<0, 6, std::uint8_t>;
/// Which bit of a line's minor code makes the line join this element.
using LineClass = BitField<6, 2, std::uint8_t>;
// The parameter's bits that select the character, in the modes that `Appearance` does not name.
using Shift = BitField<0, 3, std::uint8_t>;
using WidthLessOne = BitField<3, 2, std::uint8_t>;
}  // namespace major_code

/// The bit of the minor code that turns on a variant of its mode.
constexpr unsigned minor_variant = 0x80;

Appearance appearance_of(const Element& element) {
  return static_cast<Appearance>(major_code::Mode::get(element.major_appearance));
}

class Painter {
 public:
  Painter(const Board& board, Point position, const Elements& elements, unsigned starting_board)
      : board_(&board),
        elements_(&elements),
        position_(position),
        starting_board_(starting_board),
        shown_(&tile(appearance_of(elements[tile(Layer::main).kind]) == Appearance::see_through
                         ? Layer::under
                         : Layer::main)),
        element_(&elements[shown_->kind]) {}

  unsigned character() const {
    switch (const Appearance appearance = appearance_of(*element_)) {
      case Appearance::fixed:
      case Appearance::see_through: return minor_code();
      case Appearance::parameter: return minor_code() + shown_->parameter;
      case Appearance::overlay: return tile(Layer::overlay).parameter;
      case Appearance::screen: return backdrop.character;
      case Appearance::misc1:
      case Appearance::misc2:
      case Appearance::misc3: return misc(unsigned(appearance) - unsigned(Appearance::misc1));
      case Appearance::lines: return mapped(0x70, joined_sides());
      case Appearance::animated: return mapped(0x7C, step(minor_code() & 3));
      case Appearance::scattered: return mapped(0x7C, scatter());
    }
    return mapped(0x7E, parameter_bits() + (is_variant() ? step(minor_code() & 1) : 0));
  }

  unsigned color() const {
    const std::uint32_t attributes = element_->attributes;
    const unsigned under = tile(Layer::under).color;
    const std::array<unsigned, 4> sources{tile(Layer::main).color, tile(Layer::overlay).color,
                                          under, backdrop.color};
    const unsigned own = sources[attribute::OverColor::get(attributes) +
                                 (2 * attribute::UnderColor::get(attributes))];
    const bool shows_under = own < 0x10 && attribute::UnderBackground::get(attributes) != 0;
    return shows_under ? own | (under & 0xF0) : own;
  }

 private:
  const Tile& tile(Layer layer) const { return board_->tiles.at(layer, position_); }
  unsigned minor_code() const { return element_->minor_appearance; }
  bool is_variant() const { return (minor_code() & minor_variant) != 0; }

  /// The entry of the appearance map at `offset` from the base that the minor code gives.
  unsigned mapped(unsigned base_mask, unsigned offset) const {
    const auto& map = elements_->appearance_map;
    return map[((minor_code() & base_mask) + offset) % map.size()];
  }

  unsigned misc(unsigned index) const {
    const Stat* stat = board_->stat(shown_->stat);
    return stat != nullptr ? stat->misc[index] : minor_code();
  }

  bool joins(Point neighbour) const {
    if (!board_->contains(neighbour)) return is_variant();
    return std::ranges::any_of(std::array{Layer::main, Layer::under}, [&](Layer layer) {
      const Element& other = (*elements_)[board_->tiles.at(layer, neighbour).kind];
      return ((minor_code() >> major_code::LineClass::get(other.major_appearance)) & 1) != 0;
    });
  }

  unsigned joined_sides() const {
    constexpr std::array<Point, 4> sides{{{1, 0}, {0, -1}, {-1, 0}, {0, 1}}};
    unsigned joined = 0;
    for (std::size_t side = 0; side < sides.size(); ++side) {
      if (joins(position_ + sides[side])) joined |= 1U << side;
    }
    return joined;
  }

  unsigned step(unsigned number) const {
    const Animation& animation = elements_->animations[number];
    const int phase =
        (position_.x * (animation.mode & 3)) + (position_.y * ((animation.mode >> 2) & 3));
    return animation.steps[static_cast<std::size_t>(phase) % animation.steps.size()];
  }

  /// One of four characters, the same each time for one position.
  unsigned scatter() const {
    constexpr std::array<std::array<unsigned, 3>, 4> thresholds{
        {{4, 8, 12}, {6, 11, 14}, {7, 10, 13}, {10, 13, 15}}};
    const auto x = static_cast<std::uint64_t>(position_.x);
    const auto y = static_cast<std::uint64_t>(position_.y);
    unsigned noise = squares((std::uint64_t{123456789} * starting_board_) ^ (54321 * x) ^ (42 * y) ^
                             (minor_code() & 0x83));
    if (is_variant() && (x + y) % 2 != 0) noise &= noise >> 8;
    return static_cast<unsigned>(std::ranges::count_if(
        thresholds[minor_code() & 3], [&](unsigned threshold) { return noise % 16 >= threshold; }));
  }

  unsigned parameter_bits() const {
    const std::uint8_t code = element_->major_appearance;
    return (unsigned{shown_->parameter} >> major_code::Shift::get(code)) &
           ((2U << major_code::WidthLessOne::get(code)) - 1);
  }

  const Board* board_;
  const Elements* elements_;
  Point position_;
  unsigned starting_board_;
  const Tile* shown_;
  const Element* element_;
};

}  // namespace

std::uint32_t squares(std::uint64_t counter) {
  constexpr std::uint64_t key = 6738671342737314685;
  const std::uint64_t odd = counter * key;
  const std::uint64_t even = odd + key;
  std::uint64_t state = odd;
  for (const std::uint64_t addend : {odd, even, odd, even}) {
    state = std::rotr((state * state) + addend, 32);
  }
  return static_cast<std::uint32_t>(state);
}

Look look_at(const Board& board, Point position, const Elements& elements,
             std::uint16_t starting_board) {
  const Painter painter{board, position, elements, starting_board};
  return {static_cast<std::uint8_t>(painter.character()),
          static_cast<std::uint8_t>(painter.color())};
}

}  // namespace edkit::world
