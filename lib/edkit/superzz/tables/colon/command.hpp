#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

/// The commands of `ED ':'` and `ED ';'`: `[prefix][point[:point]]{filter} name argument`.

namespace edkit::tables::colon {

enum class Verb : std::uint8_t {
  /// A command with no name, which moves the cursor to its point.
  move,
  board,
  export_board,
  import_board,
  board_info,
  reseed,
  status,
  debug,
  exchange_marks,
  place,
  write,
  write_under,
  floor_place,
  erase,
  erase_twice,
  color,
  over_color,
  over_place,
  over_erase,
  exchange_layer,
  mark,
  unmark,
  toggle,
  mark_only,
  modify,
  count,
  horizontal_flip,
  vertical_flip,
  over_horizontal_flip,
  over_vertical_flip,
  crop,
};

/// The range that a command has when none is given.
enum class DefaultRange : std::uint8_t {
  /// The command takes no prefix, point or filter.
  none,
  cursor,
  whole_board,
  /// The whole board. The command takes a rectangle, but no marks or filters.
  area,
};

enum class Argument : std::uint8_t { ignored, number, on_off, tile, color, board_info, modify };

struct CommandType {
  Verb verb;
  std::string_view name;
  std::string_view short_name;
  DefaultRange range;
  /// What the command does, for a hover.
  std::string_view purpose;
  Argument argument = Argument::ignored;
  /// The command does nothing when a table runs it.
  bool restricted = false;
};

enum class Prefix : std::uint8_t { none, whole_board, cursor, marked, unmarked };

struct Coordinate {
  /// The coordinate is `offset + cursor_factor * cursor`, modulo 65536.
  int offset = 0;
  int cursor_factor = 0;

  bool operator==(const Coordinate&) const = default;

  constexpr std::uint16_t at(int cursor) const {
    return static_cast<std::uint16_t>(offset + (cursor_factor * cursor));
  }
};

struct Point {
  Coordinate x;
  Coordinate y;

  bool operator==(const Point&) const = default;
};

/// `<cc>Name<pp>`. The name may be in any letter case, and is not checked against the elements.
struct TileName {
  std::optional<std::uint8_t> color;
  std::string name;
  std::optional<std::uint8_t> parameter;
};

struct Filter {
  /// Each value is the character that writes the filter.
  enum class Test : char {
    tile = '[',
    main_tile = '=',
    under_tile = '_',
    marked = '&',
    offset = '+',  // `numbers` are dx and dy
    // These follow a slash.
    second_marked = 'x',
    border = 'b',
    stat = 's',    // `numbers` is empty, or the stat's number
    modulo = 'm',  // `numbers` are A, B, M and at least one remainder; M is not 0
    random = 'r',  // `numbers` are D and N, for a chance of N in D
    copy_color = 'C',
    copy_tile = 'T',
    queue = 'q',
    queue_or_saved = 'Q',
  };

  Test test = Test::tile;
  bool inverted = false;
  TileName tile;
  std::vector<int> numbers;
};

/// A word of the argument of `boardinfo`.
struct BoardInfoWord {
  /// `s` sets the screen and `u` the user data. `=`, `+` and `-` replace, set and clear flags.
  char operation;
  /// The number, or the board flags that the letters stand for.
  std::uint16_t value;
};

/// A word of the argument of `modify`.
struct ModifyWord {
  /// The word's letters among `umo`, and its letters among `kcp`.
  std::string layers;
  std::string fields;
  /// One of `= + - & | ^`; 0 to copy the fields from the saved tile.
  char operation = 0;
  std::uint8_t value = 0;
};

struct Command {
  const CommandType* type = nullptr;
  Prefix prefix = Prefix::none;
  /// None, one position, or two corners.
  std::vector<Point> points;
  std::vector<Filter> filters;

  // The argument, in the member that `type->argument` selects. Empty if no argument is given.
  /// For `Argument::on_off` the number is 0 or 1, or -1 for any other text.
  std::optional<int> number;
  std::optional<TileName> tile;
  std::optional<std::uint8_t> color;
  std::vector<BoardInfoWord> board_info;
  std::vector<ModifyWord> modifications;

  /// The editor parses a command in place, and ends the string at the `]` of the first tile filter
  /// or else at the space after the name. `cut` is the length that is left, if the string is cut.
  std::optional<std::size_t> cut;
  /// The first mistake that the editor ignores silently; empty if there is none.
  std::string flaw;

  void note_flaw(std::string_view found) {
    if (flaw.empty()) flaw = found;
  }
  /// The tiles of the filters, and then the tile of the argument.
  std::vector<TileName> tiles() const;
  /// Whether the command does something else once its string is cut.
  bool is_changed_by_cut() const;
  /// Whether the range is the cursor, if the command has no points.
  bool starts_at_cursor() const;
  /// Whether there is a filter, `&` or `~&`. Only then does the editor skip positions off the
  /// board.
  bool is_filtered() const;
  /// Whether a point off the board would make the editor use stray memory, or move the cursor
  /// there.
  bool needs_points_on_board() const;
};

/// Why the editor does not run a command: the first reason that the editor's parser meets.
struct Refusal {
  enum class Reason : std::uint8_t { syntax, unknown_command, restricted };

  Reason reason;
  std::string message;
};

std::variant<Command, Refusal> parse(std::string_view text);

/// A piece of an `ED ';'` string.
struct Piece {
  enum class Kind : std::uint8_t {
    /// Stands for `text`. Two backquotes make a piece whose text is one backquote.
    literal,
    /// The register in decimal. If the register is negative, the command is skipped.
    unsigned_register,
    /// The register in decimal, always with a sign.
    signed_register,
    /// A backquote before any other character, which stands for nothing.
    bad_escape,
  };

  Kind kind;
  /// A view into the string.
  std::string_view text;
  unsigned register_number = 0;

  bool is_register() const {
    return kind == Kind::unsigned_register || kind == Kind::signed_register;
  }
};

std::vector<Piece> split_escapes(std::string_view text);

/// The command as it would run if every register held `digit`.
std::string expanded(std::span<const Piece> pieces, char digit);

}  // namespace edkit::tables::colon
