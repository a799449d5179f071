#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "edkit/base/scoped_value.hpp"
#include "edkit/base/text.hpp"
#include "edkit/superzz/editor/scenario/scenario.hpp"
#include "edkit/superzz/editor/scenario/scenario_reader.hpp"
#include "edkit/superzz/editor/view/code_page.hpp"
#include "edkit/superzz/editor/view/named_fields.hpp"

namespace edkit::editor {
namespace {

constexpr std::array<std::string_view, 6> view_names{"board",  "menu",    "form",
                                                     "picker", "message", "reveal"};
constexpr Size any_position{0x10000, 0x10000};

using OptionalText = std::optional<std::string>;

std::string quote(const OptionalText& text) {
  return text ? fmt::format("'{}'", *text) : "nothing";
}

[[noreturn]] void expects_nothing(Span span) {
  throw InputError(span, "no-expectation", "nothing is expected here, so it cannot fail");
}

void require_expectations(const data::Node& node) {
  if (node.kind != data::Node::Kind::scalar && node.items.empty() && node.entries.empty()) {
    expects_nothing(node.span);
  }
}

/// Refuses a text that no screen could show, since it would always be absent.
void require_showable(const data::Node& node, const Screen& screen) {
  if (node.as_text().empty()) expects_nothing(node.span);
  const OptionalText characters = from_utf8(node.text);
  if (!characters || to_utf8(*characters) != node.text) {
    throw InputError(node.span, "bad-scenario",
                     "the text has a line break, or a character that code page 437 lacks");
  }
  if (std::ssize(*characters) > screen.size().width) {
    throw InputError(node.span, "bad-scenario", "the text has {} characters, but a row has {}",
                     characters->size(), screen.size().width);
  }
}

struct ExpectedText {
  const data::Node* text;
  /// Where the text may start.
  Rect starts;
  std::optional<std::int64_t> color;
  bool absent = false;
};

class Expect : ScenarioReader {
 public:
  Expect(const Editor& editor, Diagnostics& mistakes, Diagnostics& differences)
      : ScenarioReader(editor.machine().game(), mistakes),
        editor_(&editor),
        state_(&editor.state()),
        differences_(&differences) {}

  void check(const data::Node& expect) {
    check_map(expect, cursor_parts() + board_parts() + editor_parts());
  }

 private:
  Parts cursor_parts() {
    Parts parts = position_parts("", state_->clamped_cursor());
    if (state_->board.contains(state_->cursor)) return parts;
    for (Part& part : parts) {
      part.read = [this, key = part.key](const data::Node& node) {
        differ(node, key, "the cursor off the board", "a tile at the cursor");
      };
    }
    return parts;
  }

  Parts board_parts() {
    const Board& board = state_->board;
    const Size size = board.tiles.size();
    return {
        {"tiles", [this](const data::Node& node) { check_tiles(node); }},
        {"stats", [this](const data::Node& node) { check_stats(node); }},
        number("stat_count", std::ssize(board.stats)),
        number("mark_count", static_cast<std::int64_t>(state_->marks.count())),
        group("board", Parts{number("width", size.width, "board."),
                             number("height", size.height, "board.")} +
                           getters("board.", board)),
    };
  }

  Parts editor_parts() {
    const auto latest = [](const auto& list) {
      return list.empty() ? std::nullopt : std::optional{list.back()};
    };
    const OptionalText message = latest(state_->messages);
    return {
        {"cursor", [this](const data::Node& node) { check_cursor(node); }},
        group("brush", getters("brush.", state_->brush)),
        group("overlay_brush", getters("overlay_brush.", state_->overlay_brush)),
        group("registers", getters("registers.", state_->registers)),
        {"run", [this](const data::Node& node) { check_if_there(node, "run", state_->run); }},
        {"showing", [this](const data::Node& node) { check_view(node); }},
        {"screen", [this](const data::Node& node) { check_screen(node); }},
        text("message", message ? OptionalText{to_utf8(*message)} : std::nullopt),
        flag("text_entry", state_->text_entry.has_value()),
        flag("status_line", state_->status_line),
        number("text_edit", latest(state_->edited_texts).value_or(0)),
        number("margin", text_margin(game().tables())),
        group("labels", label_parts()),
    };
  }

  Parts label_parts() {
    Parts parts;
    for (const InfoLabel& label : info_labels(game().tables(), state_->settings)) {
      parts.push_back(text(label.name, label.text, "labels."));
    }
    return parts;
  }

  Parts position_parts(const std::string& prefix, Point position) {
    Parts parts;
    for (const Layer layer : world::all_layers) {
      parts.push_back(group(name_of(layer), getters(fmt::format("{}{}.", prefix, name_of(layer)),
                                                    state_->board.tiles.at(layer, position))));
    }
    parts.push_back({"record", [this, prefix, position](const data::Node& node) {
                       check_if_there(node, prefix + "record", record_at(state_->board, position));
                     }});
    parts.push_back(flag("marked", state_->marks.has(position), prefix));
    return parts;
  }

  void differ(const data::Node& node, std::string_view subject, std::string_view actual,
              std::string_view expected) {
    differences_->error(node.span, "expectation", "{}: expected {}, found {}", subject, expected,
                        actual);
  }

  void check_map(const data::Node& map, const Parts& parts) {
    require_expectations(map);
    read_map(map, parts);
  }

  /// Reports a difference, in decimal or hexadecimal as the scenario wrote the expected value.
  void compare(const data::Node& node, const std::string& subject, Notation notation,
               std::int64_t actual, std::int64_t expected) {
    if (actual == expected) return;
    if (notation == Notation::decimal || notation == Notation::hexadecimal) {
      notation = parse_integer(node.text) ? Notation::decimal : Notation::hexadecimal;
    }
    differ(node, subject, spell(actual, notation, game()), spell(expected, notation, game()));
  }

  // Each function below makes the `Part` that checks one kind of value.

  Part group(std::string_view key, Parts parts) {
    return {key,
            [this, parts = std::move(parts)](const data::Node& node) { check_map(node, parts); }};
  }

  Part number(std::string_view key, std::int64_t actual, const std::string& prefix = "") {
    return {key, [=, this](const data::Node& node) {
              compare(node, prefix + std::string{key}, Notation::decimal, actual,
                      node.as_integer(0, world::max_board_positions));
            }};
  }

  Part flag(std::string_view key, bool actual, const std::string& prefix = "") {
    return {key, [=, this](const data::Node& node) {
              compare(node, prefix + std::string{key}, Notation::flag, actual ? 1 : 0,
                      read_value(node, Notation::flag, 0, 1));
            }};
  }

  Part text(std::string_view key, const OptionalText& actual, const std::string& prefix = "") {
    return {key, [=, this](const data::Node& node) {
              OptionalText expected;
              if (node.kind != data::Node::Kind::null) expected = node.as_text();
              if (actual == expected) return;
              differ(node, prefix + std::string{key}, quote(actual), quote(expected));
            }};
  }

  template <class Owner>
  Parts getters(const std::string& prefix, const Owner& owner) {
    return field_parts<Owner>([this, prefix, &owner](const Field<Owner>& field, std::int64_t value,
                                                     const data::Node& node) {
      compare(node, prefix + std::string{field.name}, field.notation, field.get(owner), value);
    });
  }

  /// Reports that an expected thing does not exist, and still checks `map` for misspellings.
  void check_absent(const data::Node& map, std::string_view subject, const Parts& parts) {
    differ(map, subject, "none", "one");
    Diagnostics ignored;
    const ScopedValue muted{differences_, &ignored};
    read_map(map, parts);
  }

  /// `owner` is a pointer or an optional.
  template <class Maybe>
  void check_if_there(const data::Node& map, const std::string& subject, const Maybe& owner) {
    require_expectations(map);
    if (owner) {
      read_map(map, getters(subject + ".", *owner));
    } else {
      check_absent(map, subject, getters("", std::remove_cvref_t<decltype(*owner)>{}));
    }
  }

  void check_cursor(const data::Node& node) {
    const Point expected = read_point(node, any_position);
    const auto spelt = [](Point point) { return fmt::format("[{}, {}]", point.x, point.y); };
    if (state_->cursor != expected) differ(node, "cursor", spelt(state_->cursor), spelt(expected));
  }

  void check_tiles(const data::Node& list) {
    require_expectations(list);
    read_each(list.as_list(), [&](const data::Node& item) {
      const Point position = read_point(require(item, "at"), state_->board.tiles.size());
      if (item.entries.size() == 1) expects_nothing(item.span);
      read_map(item,
               Parts{{"at"}} +
                   position_parts(fmt::format("[{}, {}].", position.x, position.y), position));
    });
  }

  void check_stats(const data::Node& map) {
    require_expectations(map);
    read_each(map.as_map(), [&](const data::Node::Entry& entry) {
      const auto& [key, value] = entry;
      const std::uint8_t which = low_byte(key.as_integer(1, world::max_stats));
      const std::string subject = fmt::format("stats.{}", which);
      require_expectations(value);
      if (const Stat* stat = state_->board.stat(which)) {
        read_map(value, stat_parts(subject + ".", *stat));
      } else {
        check_absent(value, subject, stat_parts("", {}));
      }
    });
  }

  Parts stat_parts(const std::string& prefix, const Stat& stat) {
    const auto name = name_of(stat);
    return Parts{text("name", name ? OptionalText{to_utf8(*name)} : std::nullopt, prefix),
                 text("text", lines_to_utf8(stat.text), prefix),
                 number("records", std::ssize(stat.records), prefix)} +
           getters(prefix, stat);
  }

  void check_view(const data::Node& node) {
    if (std::ranges::find(view_names, node.as_text()) == view_names.end()) {
      throw InputError(node.span, "bad-scenario", "the editor shows no '{}'; it shows one of {}",
                       node.text, join(view_names, ", "));
    }
    const std::string_view actual = view_names[static_cast<std::size_t>(editor_->view())];
    if (node.text != actual) differ(node, "showing", actual, node.text);
  }

  void check_screen(const data::Node& node) {
    require_expectations(node);
    const Screen screen = editor_->screen();
    if (node.kind != data::Node::Kind::list) check_screen_text(node, screen);
    read_each(node.items, [&](const data::Node& item) { check_screen_text(item, screen); });
  }

  ExpectedText read_expected_text(const data::Node& item, const Screen& screen) const {
    if (item.kind == data::Node::Kind::scalar) return {&item, screen.bounds()};
    ExpectedText expected{&require(item, "text"), screen.bounds()};
    const auto read_start = [&](const data::Node& node) {
      expected.starts = Rect::at(read_point(node, screen.size()), {1, 1});
    };
    read_map(item,
             {{"text"},
              {"at", read_start},
              {"color", [&](const data::Node& node) { expected.color = node.as_integer(0, 255); }},
              {"absent", [&](const data::Node& node) { expected.absent = node.as_bool(); }}});
    if (expected.absent && expected.color) {
      throw InputError(item.find("color")->span, "bad-scenario", "an absent text has no colour");
    }
    return expected;
  }

  void check_screen_text(const data::Node& item, const Screen& screen) {
    const auto [wanted, starts, color, absent] = read_expected_text(item, screen);
    require_showable(*wanted, screen);
    const std::size_t length = count_code_points(wanted->text);

    const auto [position, matched] = screen.find(wanted->text, starts);
    const std::string found =
        fmt::format("'{}' at [{}, {}]", screen.text_at(position, length), position.x, position.y);
    if (absent) {
      if (matched == length) differ(*wanted, "screen", found, "no " + quote(wanted->text));
    } else if (matched < length) {
      const bool is_near = 2 * matched >= length || starts != screen.bounds();
      differ(*wanted, "screen", is_near ? found : "nothing like it", quote(wanted->text));
    } else if (color) {
      compare(*item.find("color"), "the colour of " + found, Notation::hexadecimal,
              screen.at(position).color, *color);
    }
  }

  const Editor* editor_;
  const State* state_;
  Diagnostics* differences_;
};

}  // namespace

void check_expectations(const data::Node& expect, const Editor& editor, Diagnostics& mistakes,
                        Diagnostics& differences) {
  Expect{editor, mistakes, differences}.check(expect);
}

}  // namespace edkit::editor
