#include <algorithm>
#include <set>
#include <utility>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/text.hpp"
#include "edkit/superzz/world/board.hpp"

namespace edkit::world {
namespace {

/// The first word of a board. Its bits 0 to 3 announce the exits.
namespace encoding {
constexpr unsigned wide_size = 1U << 4;
constexpr unsigned user_data = 1U << 5;
constexpr unsigned zones = 1U << 7;
constexpr unsigned wide_flags = 1U << 8;
constexpr unsigned field_flags = 1U << 9;
constexpr unsigned exchanged_layers = 1U << 10;
constexpr unsigned properties = 1U << 11;
constexpr unsigned stat_grid = 1U << 15;
constexpr unsigned unknown = 0x7040;
}  // namespace encoding

/// The byte that says which fields a stat has.
namespace stat_field {
constexpr unsigned text = 1U << 0;
constexpr unsigned misc1 = 1U << 1;
constexpr unsigned frame = 1U << 4;
constexpr unsigned record_extras = 1U << 5;
constexpr unsigned mode = 1U << 6;
constexpr unsigned usual = 0x0F;
}  // namespace stat_field

namespace stat_mode {
constexpr unsigned wide_coordinates = 1U << 2;
constexpr unsigned zone = 1U << 5;
}  // namespace stat_mode

/// The byte that starts an XY record.
namespace record_control {
using X = BitField<0, 2, std::uint8_t>;
using Y = BitField<2, 2, std::uint8_t>;
using Pointer = BitField<4, 2, std::uint8_t>;
using HasFlags = BitField<6, 1, std::uint8_t>;
using HasDelay = BitField<7, 1, std::uint8_t>;
/// The value of `X`, `Y` or `Pointer` that says the field follows.
constexpr unsigned stored = 3;
}  // namespace record_control

/// The byte that starts a run of tiles.
namespace tile_run {
using Length = BitField<0, 6, std::uint8_t>;
using How = BitField<6, 2, std::uint8_t>;
enum class Method : std::uint8_t { guess, literal, repeat, copy_above };
}  // namespace tile_run

/// Undoes the editor's swap of the under and main tiles, which it makes where neither is empty.
void exchange_saved_layers(Board& board) {
  const auto is_exchanged = [&](Point position) {
    return board.tiles.at(Layer::under, position).kind != 0 &&
           board.tiles.at(Layer::main, position).kind != 0;
  };
  for (std::size_t number = 1; number <= board.stats.size(); ++number) {
    for (XyRecord& record : board.stat(number)->records) {
      const Point position = record.position();
      if (record.layer() != Layer::under && record.layer() != Layer::main) continue;
      if (!board.contains(position) || !is_exchanged(position)) continue;
      const Layer other = record.layer() == Layer::main ? Layer::under : Layer::main;
      if (board.tiles.at(record.layer(), position).stat == number &&
          board.tiles.at(other, position).stat == 0) {
        record.move_to(other);
      }
    }
  }
  for_each_position(board.tiles.bounds(), [&](Point position) {
    if (!is_exchanged(position)) return;
    std::swap(board.tiles.at(Layer::under, position), board.tiles.at(Layer::main, position));
  });
}

class BoardReader {
 public:
  explicit BoardReader(const Lump& lump) : name_(lump.name), in_(lump.reader()) {}

  Board read() && {
    read_header();
    board_.stats.resize(in_.u8());
    if (has(encoding::properties)) read_properties();
    for (std::size_t number = 1; number <= board_.stats.size(); ++number) read_stat(number);
    if (has(encoding::stat_grid)) read_stat_grid();
    for (const auto field : {&Tile::kind, &Tile::color, &Tile::parameter}) read_runs(field);
    if (!has(encoding::zones) && !in_.at_end()) {
      refuse(in_.location(),
             fmt::format("has {} after its last tile", counted(in_.remaining(), "byte")));
    }
    if (has(encoding::exchanged_layers)) exchange_saved_layers(board_);
    return std::move(board_);
  }

 private:
  bool has(unsigned flag) const { return (encoding_ & flag) != 0; }
  std::uint16_t number(bool wide) { return wide ? in_.u16() : in_.u8(); }

  [[noreturn]] void refuse(const Location& where, std::string_view fault) const {
    throw InputError(where, "bad-board", "the {} lump {}", name_, fault);
  }

  void read_header() {
    const Location start = in_.location();
    encoding_ = in_.u16();
    if (has(encoding::unknown)) {
      refuse(start,
             fmt::format("has the unknown encoding flags ${:04X}", encoding_ & encoding::unknown));
    }
    board_.flags = number(has(encoding::wide_flags));
    board_.screen = in_.u16();
    for (std::size_t side = 0; side < board_.exits.size(); ++side) {
      if (has(1U << side)) board_.exits[side] = in_.u16();
    }
    board_.tiles = Layers{read_size()};
    if (has(encoding::user_data)) board_.user_data = in_.u16();
  }

  Size read_size() {
    const Location start = in_.location();
    const auto side = [&] { return has(encoding::wide_size) ? in_.u16() : in_.u8() + 1; };
    const Size size{side(), side()};
    if (size.empty() || size.area() > max_board_positions) {
      refuse(start, fmt::format("is {} x {}, but a board has 1 to {} positions", size.width,
                                size.height, max_board_positions));
    }
    return size;
  }

  void read_properties() {
    board_.properties.resize(in_.u8());
    for (BoardProperty& property : board_.properties) {
      property.type = in_.u8();
      append(property.data, in_.take(property.type & 15U));
    }
  }

  void read_stat(std::size_t number) {
    Stat& stat = *board_.stat(number);
    const unsigned fields = has(encoding::field_flags) ? in_.u8() : stat_field::usual;
    for (std::size_t i = 0; i < stat.misc.size(); ++i) {
      if ((fields & (stat_field::misc1 << i)) != 0) stat.misc[i] = in_.u16();
    }
    if ((fields & stat_field::text) != 0) stat.text = text_of(in_.take(in_.u16()));
    stat.speed = in_.u8();
    if ((fields & stat_field::frame) != 0) in_.u16();
    const unsigned mode = (fields & stat_field::mode) != 0 ? in_.u8() : 0;
    if ((mode & stat_mode::zone) != 0) in_.u8();

    for (std::size_t left = in_.u16(); left > 0; --left) {
      stat.records.push_back(read_record(stat, mode));
      if ((fields & stat_field::record_extras) != 0) skip_record_extras();
      claim_tile(stat.records.back(), number);
    }
  }

  /// Most fields are stored relative to the stat's previous record.
  XyRecord read_record(const Stat& stat, unsigned mode) {
    using namespace record_control;
    const bool first = stat.records.empty();
    const Location start = first ? in_.location() : Location{};
    const std::uint8_t control = in_.u8();
    if (first && (X::get(control) != stored || Y::get(control) != stored)) {
      refuse(start, "has a stat whose first XY record does not store its position");
    }
    const bool always_wide = has(encoding::stat_grid) || (mode & stat_mode::wide_coordinates) != 0;
    const auto coordinate = [&](unsigned code, std::uint16_t previous, int extent) {
      return code == stored ? number(always_wide || extent > 256)
                            : static_cast<std::uint16_t>(previous + code - 1);
    };

    XyRecord record = first ? XyRecord{.flags = std::uint8_t(Layer::main)} : stat.records.back();
    record.x = coordinate(X::get(control), record.x, board_.tiles.size().width);
    record.y = coordinate(Y::get(control), record.y, board_.tiles.size().height);
    const std::array<std::uint16_t, stored> implied_pointers{0, 0xFFFF, record.pointer};
    const unsigned pointer = Pointer::get(control);
    record.pointer = pointer == stored ? in_.u16() : implied_pointers[pointer];
    if (HasFlags::get(control) != 0) record.flags = in_.u8();
    if (HasDelay::get(control) != 0) record.delay = in_.u8();
    return record;
  }

  void skip_record_extras() {
    constexpr std::array<std::size_t, 6> size_by_bit{1, 1, 1, 1, 2, 2};
    const unsigned present = in_.u8();
    for (std::size_t bit = 0; bit < size_by_bit.size(); ++bit) {
      if (((present >> bit) & 1) != 0) in_.take(size_by_bit[bit]);
    }
  }

  void claim_tile(const XyRecord& record, std::size_t stat) {
    if (record.layer() == Layer::none || XyRecord::Disabled::get(record.flags) != 0) return;
    if (!board_.contains(record.position())) return;
    board_.tiles.at(record.layer(), record.position()).stat = static_cast<std::uint8_t>(stat);
  }

  void read_stat_grid() {
    for (std::span<Tile> left = board_.tiles.all(); !left.empty();) {
      const std::uint8_t stat = in_.u8();
      const std::size_t count = std::min<std::size_t>(left.size(), stat == 0 ? 1 + in_.u16() : 1);
      for (Tile& tile : left.first(count)) tile.stat = stat;
      left = left.subspan(count);
    }
  }

  std::size_t run_length(std::uint8_t head) {
    if (const unsigned length = tile_run::Length::get(head); length != 0) return length;
    const std::size_t low = in_.u8();
    return 127 + low + (low < 128 ? 0 : (std::size_t{128} * in_.u8()) + 63);
  }

  void read_runs(std::uint8_t Tile::* field) {
    using tile_run::Method;
    const std::span<Tile> tiles = board_.tiles.all();
    const auto width = static_cast<std::size_t>(board_.tiles.size().width);
    // A tile's kind, colour or parameter can be guessed from the latest similar tile.
    std::array<std::uint8_t, 256> latest_of_kind{};
    std::uint8_t latest_kind_with_stat = 1;
    const auto guess = [&](const Tile& tile) -> std::uint8_t {
      if (field != &Tile::kind) return latest_of_kind[tile.kind];
      return tile.stat != 0 ? latest_kind_with_stat : 0;
    };
    for (std::size_t at = 0; at < tiles.size();) {
      const std::uint8_t head = in_.u8();
      const std::size_t end = std::min(tiles.size(), at + run_length(head));
      auto method = static_cast<Method>(tile_run::How::get(head));
      if (at < (method == Method::copy_above ? width : 1) && method != Method::literal) {
        method = Method::guess;  // there is nothing to copy yet
      }
      for (; at < end; ++at) {
        Tile& tile = tiles[at];
        switch (method) {
          case Method::guess: tile.*field = guess(tile); break;
          case Method::literal: tile.*field = in_.u8(); break;
          case Method::repeat: tile.*field = tiles[at - 1].*field; break;
          case Method::copy_above: tile.*field = tiles[at - width].*field; break;
        }
        latest_of_kind[tile.kind] = tile.*field;
        if (tile.stat != 0) latest_kind_with_stat = tile.kind;
      }
    }
  }

  std::string_view name_;
  ByteReader in_;
  unsigned encoding_ = 0;
  Board board_;
};

/// Word `index` of the START lump, or 0.
std::uint16_t start_word(const LumpFile& world, std::size_t index) {
  const auto start = world.find("START");
  return start && start->bytes.size() / 2 > index ? load_le16(start->bytes, 2 * index) : 0;
}

std::string describe_boards(const LumpFile& world) {
  std::set<std::int64_t> numbers;
  for (const std::string_view name : world.lump_names()) {
    if (name.size() != 8 || !name.ends_with(".BRD")) continue;
    if (const auto number = parse_integer(name.substr(0, 4), 16)) numbers.insert(*number);
  }
  if (numbers.empty()) return "it has no boards";
  if (numbers.size() == 1) return fmt::format("its only board is {}", *numbers.begin());
  return fmt::format("it has {} boards, numbered from {} to {}", numbers.size(), *numbers.begin(),
                     *numbers.rbegin());
}

}  // namespace

Board read_board(const LumpFile& world, std::uint16_t number, const Location& asked_by) {
  const Location where = asked_by.file.empty() ? Location::in_file(world.name()) : asked_by;
  if (!world.find("!SZ0") && start_word(world, 0) == 1) {
    throw InputError(where, "bad-board",
                     "'{}' is from the 2023 prototype, whose boards have another format",
                     world.name());
  }
  const auto lump = world.find(fmt::format("{:04X}.BRD", number));
  if (!lump) {
    throw InputError(where, "no-board", "'{}' has no board {}; {}", world.name(), number,
                     describe_boards(world));
  }
  return BoardReader{*lump}.read();
}

std::uint16_t starting_board(const LumpFile& world) {
  return start_word(world, 1);
}

}  // namespace edkit::world
