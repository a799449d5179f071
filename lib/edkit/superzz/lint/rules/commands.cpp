#include "edkit/base/suggestion.hpp"
#include "edkit/superzz/lint/rules/support.hpp"
#include "edkit/superzz/tables/colon.hpp"

namespace edkit::lint {
namespace {

using namespace tables;

constexpr Rule colon_escape{
    "colon-escape",
    Severity::error,
    "a backquote is not a working escape",
    "Only ED ';' has escapes, and there a backquote must be followed by another, or by a "
    "register's letter: A to H for its value, a to h for its value with a sign. Any other is "
    "dropped.",
    R"(ED0 BAT / ED4 A,5 / ED ':',"`A,`A" / ED 0)",
    R"(ED0 BAT / ED4 A,5 / ED ';',"`A,`A" / ED 0)",
    Needs::nothing,
    "turns ':' into ';' when that makes the command valid",
};

constexpr Rule colon_syntax{
    "colon-syntax",
    Severity::error,
    "a colon command is malformed",
    "A command is an optional range, up to 12 filters, a name and an argument. For a malformed "
    "range, filter, tile or 'boardinfo' argument, or a range that the command does not take, the "
    "editor shows a message and skips it.",
    R"(ED0 BAT / ED ':',"%/s hflip" / ED 0)",
    R"(ED0 BAT / ED ':',"%hflip" / ED 0)",
};

constexpr Rule colon_unknown_command{
    "colon-unknown-command",
    Severity::error,
    "there is no such colon command",
    "The editor shows a message and goes on. Names are in lower case.",
    R"(ED0 BAT / ED ':',"%fill" / ED 0)",
    R"(ED0 BAT / ED ':',"%place" / ED 0)",
};

constexpr Rule colon_restricted{
    "colon-restricted",
    Severity::error,
    "a table runs a colon command that only the user may",
    "When a table runs 'board', 'export' or 'import', nothing happens and no message is shown.",
    R"(ED0 BAT / ED ':',"board 0" / ED 0)",
    R"(ED0 BAT / ED ':',"boardinfo s0" / ED 0)",
};

constexpr Rule unknown_element_name{
    "unknown-element-name",
    Severity::error,
    "a tile in a colon command names no element of the world",
    "The editor shows \"Improper tile specification\". The name is written without the underscore "
    "that the source puts before it, in any case.",
    R"(ED0 BAT / ED ':',"%/b place <0E>Wal" / ED 0)",
    R"(ED0 BAT / ED ':',"%/b place <0E>Wall" / ED 0)",
    Needs::world,
};

/// The command as it would run if every register held `digit`.
std::string expanded(std::span<const colon::Piece> pieces, char digit) {
  std::string text;
  for (const colon::Piece& piece : pieces) {
    if (piece.kind == colon::Piece::Kind::signed_register) text += '+';
    text += piece.is_register() ? std::string_view{&digit, 1} : piece.text;
  }
  return text;
}

std::vector<colon::TileName> tiles_in(std::string_view text) {
  const auto parsed = colon::parse(text);
  const auto* command = std::get_if<colon::Command>(&parsed);
  return command != nullptr ? command->tiles() : std::vector<colon::TileName>{};
}

void check_tile_names(const world::Elements& elements, std::span<const colon::Piece> pieces,
                      Place place, Findings& report) {
  // A name with an escape in it changes with the registers, and cannot be checked.
  const std::vector<colon::TileName> otherwise = tiles_in(expanded(pieces, '2'));
  for (const colon::TileName& tile : tiles_in(expanded(pieces, '1'))) {
    const std::string& name = tile.name;
    const bool has_escape = std::ranges::count(otherwise, name, &colon::TileName::name) == 0;
    if (has_escape || elements.kind_named(name)) continue;
    Suggestion suggestion{name};
    for (const world::Element& element : elements.by_kind) {
      if (!element.name.empty()) suggestion.consider(element.name);
    }
    report(unknown_element_name, place, "the world has no element '{}'{}", name, suggestion.hint());
    return;
  }
}

const Rule& rule_for(colon::Refusal::Reason reason) {
  if (reason == colon::Refusal::Reason::syntax) return colon_syntax;
  return reason == colon::Refusal::Reason::restricted ? colon_restricted : colon_unknown_command;
}

void check_command(const Subject& subject, const Step& step, Findings& report) {
  const Place place = at(step, Operand::text);
  const std::string_view text = subject.text(step);
  const std::vector<colon::Piece> pieces = colon::split_escapes(text);
  const auto bad_escape =
      std::ranges::find(pieces, colon::Piece::Kind::bad_escape, &colon::Piece::kind);
  const auto parsed = colon::parse(expanded(pieces, '1'));
  const auto* refusal = std::get_if<colon::Refusal>(&parsed);

  if (step.op() == Op::command && text.find('`') != std::string_view::npos) {
    Finding& finding = report(colon_escape, place, "ED ':' has no escapes; they need ED ';'");
    if (bad_escape == pieces.end() && refusal == nullptr) {
      finding.repair = replacing(at_head(step).span, "':'", "';'");
    }
  } else if (bad_escape != pieces.end()) {
    report(colon_escape, place,
           "{} is no escape; after a backquote comes A to H, a to h or another backquote",
           spell_string(bad_escape->text));
  } else if (refusal != nullptr) {
    report(rule_for(refusal->reason), place, "{}", refusal->message);
  } else if (const std::string& flaw = std::get<colon::Command>(parsed).flaw; !flaw.empty()) {
    report(colon_syntax, place, "{}", flaw);
  } else if (subject.elements() != nullptr) {
    check_tile_names(*subject.elements(), pieces, place, report);
  }
}

void check_commands(const Subject& subject, Findings& report) {
  for (const Step& step : subject.outline().steps()) {
    if (is_sound(step, Op::command) || is_sound(step, Op::escaped_command)) {
      check_command(subject, step, report);
    }
  }
}

constexpr std::array colon_rule_list{&colon_escape, &colon_syntax, &colon_unknown_command,
                                     &colon_restricted, &unknown_element_name};

}  // namespace

extern const RuleSet colon_rules{"Colon commands", colon_rule_list, check_commands};

}  // namespace edkit::lint
