#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "edkit/base/bit_field.hpp"
#include "edkit/base/bytes.hpp"
#include "edkit/image/geometry.hpp"
#include "edkit/superzz/world/lumps.hpp"

namespace edkit::world {

using image::Point;
using image::Rect;
using image::Size;

/// The largest board that the game can load, and the most stats.
constexpr std::size_t max_board_positions = std::size_t{1} << 20;
constexpr std::size_t max_stats = 255;

struct Tile {
  std::uint8_t kind = 0;
  std::uint8_t color = 0;
  std::uint8_t parameter = 0;
  /// The stat's number, from 1; 0 for no stat.
  std::uint8_t stat = 0;

  bool operator==(const Tile&) const = default;
};

enum class Layer : std::uint8_t { none, under, main, overlay };
constexpr std::array all_layers{Layer::under, Layer::main, Layer::overlay};

/// Three layers of tiles.
class Layers {
 public:
  explicit Layers(Size size) : size_(size), tiles_(all_layers.size() * size.area()) {}

  Size size() const { return size_; }
  Rect bounds() const { return Rect::at({}, size_); }
  /// `position` must be on the board.
  Tile& at(Layer layer, Point position) { return tiles_[index(layer, position)]; }
  const Tile& at(Layer layer, Point position) const { return tiles_[index(layer, position)]; }
  /// Layer by layer from the lowest, each row by row.
  std::span<Tile> all() { return tiles_; }

 private:
  std::size_t index(Layer layer, Point position) const {
    const int row = ((static_cast<int>(layer) - 1) * size_.height) + position.y;
    return Size{size_.width, row}.area() + static_cast<std::size_t>(position.x);
  }

  Size size_;
  std::vector<Tile> tiles_;
};

/// What a stat knows of one tile that uses it.
struct XyRecord {
  // The fields of `flags`.
  using OnLayer = BitField<0, 2, std::uint8_t>;
  using Facing = BitField<2, 2, std::uint8_t>;
  using Walking = BitField<4, 1, std::uint8_t>;
  using Disabled = BitField<5, 1, std::uint8_t>;
  using User = BitField<6, 1, std::uint8_t>;
  using Lock = BitField<7, 1, std::uint8_t>;

  std::uint16_t x = 0;
  std::uint16_t y = 0;
  std::uint16_t pointer = 0;
  std::uint8_t delay = 0;
  std::uint8_t flags = 0;

  Point position() const { return {x, y}; }
  Layer layer() const { return static_cast<Layer>(OnLayer::get(flags)); }
  void move_to(Layer layer) { flags = *OnLayer::with(flags, static_cast<unsigned>(layer)); }
  void move_to(Point position) {
    x = static_cast<std::uint16_t>(position.x);
    y = static_cast<std::uint16_t>(position.y);
  }

  bool operator==(const XyRecord&) const = default;
};

struct Stat {
  std::uint8_t speed = 0;
  std::array<std::uint16_t, 3> misc{};
  std::string text;
  std::vector<XyRecord> records;

  /// The index of the first record at that place, or `records.size()` if there is no such record.
  std::size_t find_record(Layer layer, Point position) const {
    const auto found = std::ranges::find_if(records, [&](const XyRecord& record) {
      return record.position() == position && record.layer() == layer;
    });
    return static_cast<std::size_t>(found - records.begin());
  }

  bool operator==(const Stat&) const = default;
};

/// One of a board's variable properties, such as the name of its font.
struct BoardProperty {
  /// The low four bits are the size of `data`.
  std::uint8_t type = 0;
  Bytes data;
};

struct Board {
  static constexpr Size usual_size{60, 25};

  Layers tiles{usual_size};
  std::uint16_t flags = 0;
  std::uint16_t user_data = 0;
  std::uint16_t screen = 0;
  /// East, north, west and south.
  std::array<std::uint16_t, 4> exits{};
  std::vector<Stat> stats = std::vector<Stat>(1);
  std::vector<BoardProperty> properties;

  bool contains(Point position) const { return tiles.bounds().contains(position); }
  /// Stats count from 1. Null if there is no such stat.
  Stat* stat(std::size_t number) {
    return number - 1 < stats.size() ? &stats[number - 1] : nullptr;
  }
  const Stat* stat(std::size_t number) const {
    return number - 1 < stats.size() ? &stats[number - 1] : nullptr;
  }
};

/// Calls `visit` with each position of `area`, row by row.
template <class Visit>
void for_each_position(Rect area, const Visit& visit) {
  for (int y = area.y; y < area.bottom(); ++y) {
    for (int x = area.x; x < area.right(); ++x) visit(Point{x, y});
  }
}

/// Reads a board by number. Zones and the fields that only a running game uses are skipped.
/// Throws an `InputError` at `asked_by`, or else at the world, if the world lacks the board or is
/// from the 2023 prototype. A lump that is not exactly one board is an `InputError` at an offset.
Board read_board(const LumpFile& world, std::uint16_t number, const Location& asked_by = {});

/// The board on which the game starts; 0 if the world does not say.
std::uint16_t starting_board(const LumpFile& world);

}  // namespace edkit::world
