// Tables in which the linter finds no error never stop the model.

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <string>
#include <vector>

#include "edkit/base/text.hpp"
#include "edkit/superzz/editor/editor.hpp"
#include "edkit/superzz/editor/view/gallery.hpp"
#include "edkit/superzz/lint/linter.hpp"

namespace edkit::editor {
namespace {

using Lines = std::vector<std::string>;

/// Clean tables of every kind, which the property then damages.
constexpr std::string_view valid_tables = R"( ED1 1
MENU ED 1,"Things"
 ED 'A',"Plain",3,$0B0F
 ED 'B',"Swarm",SWARM,$8603
 ED 'C',"Shared",TAIL,$8100
 ED 'D',"List",LIST,$C000
 ED 2
 ED1 2
 ED 0,4,$0000
 ED0 3
FORM ED 1,$0201
 ED 'H',"Form"
 ED2 'N',"~Number",$0030,0,9
 ED '/',$0030,$0002
 ED 'O',$0014
 ED2 'O',"~Option",0
 ED '/',0,$FFFF
 ED2 'C',"~Character",$1170
 ED 'E'
 ED 0
SWARM ED3 3,5
 ED '=',"KaT"
 ED '@',"SWARM",2
 ED0 4
TAIL ED 'P',$FFFF,$4800
 ED ';',"`A,0 mark"
 ED 0
LIST ED $2103,$0F2A
 ED 0
 ED1 65
BOARD ED 2,9,5,1,0
 ED ':',"%/b place"
 ED 0)";

constexpr std::string_view stray_lines =
    R"(ED 0|ED 1,7|ED 2|ED 2,4,4,1,1|ED 3|ED3 1,2|ED4 B,9|ED5 A,3,$2070|ED 'C'|ED 'E',0|ED 'Z'|)"
    R"(ED 'H',0|ED 'H'|ED 'M',$0007|ED 'O',$1070|ED '/',$5000,1|ED2 'B',"~B",7|ED2 'L',"L",$0020|)"
    R"(ED 'S',2|ED 'V',1,2,3|ED '@',0,1|ED '@',99,1|ED ':',"0,0:0,0 crop"|ED ':',"count"|)"
    R"(ED ':',"-1,+0 place"|ED ';',"+0,- oc 1F"|ED ':',"-,-"|ED ':',".~-1-1 p"|ED ':',"-,-:+,+ m"|)"
    R"(ED ':',"hflip"|ED ':',"xl"|ED ':',"color 4F"|)"
    R"(ED 1,"More"|ED 'E',"Form",FORM,$8300|ED 'F',"Odd",FORM+1,$8000|ED 'G',"Menu",MENU,$8000|)"
    R"(ED 'I',"Board",BOARD,$8000|ED 'J',"Tail",TAIL,$C000|ED 'K',"Five",5,0|ED 0,LIST,$8000|)"
    R"(ED0 5|ED0 0|ED0 5,$100|ED0 5,LIST|ED0 5,BOARD|ED0 5,$201|ED1 3|ED1 3,FORM|ED1 65,FORM|ED1 65)";

constexpr std::string_view some_keys =
    "F1 F1 F1 F2 F3 A B C D E F G I J K 1 Return Return Esc Space Tab Up Down Left Right Alt+O "
    "Backspace Pick=5";

template <class Items>
auto any_of(const Items& items) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::elementOf(items));
}

std::size_t any_below(std::size_t end) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, end));
}

/// Adds, replaces or removes a few lines. Labels stay, so that the source still assembles.
std::string damaged_tables() {
  const std::vector<std::string_view> valid = split(valid_tables, '\n');
  Lines lines{valid.begin(), valid.end()};
  for (std::size_t changes = 1 + any_below(3); changes > 0; --changes) {
    const auto line = lines.begin() + static_cast<std::ptrdiff_t>(any_below(lines.size()));
    const std::string stray = fmt::format(" {}", any_of(split(stray_lines, '|')));
    const std::string label = line->substr(0, line->find(' '));
    switch (any_below(3)) {
      case 0: lines.insert(line, stray); break;
      case 1: *line = label + stray; break;
      default: *line = label + " ED6 ";
    }
  }
  return join(lines, "\n");
}

/// The first stop on any route of the gallery, or under some keys.
std::string stop_in(const Game& game, std::span<const Key> keys) {
  Diagnostics stops;
  collect_gallery(game, stops);
  try {
    Budget budget;
    Editor editor{{game, State{game.elements()}, budget}};
    editor.open_new_board();
    Diagnostics stray_picks;
    for (const Key& key : keys) editor.press(key, stray_picks);
    editor.screen();
  } catch (const InputError& stop) {
    stops.add(stop.diagnostic());
  }
  return stops.has_errors() ? stops.all().front().message : "";
}

}  // namespace

TEST_CASE("tables with no lint error never stop the model, whatever keys are pressed") {
  Diagnostics none;
  const std::vector<Key> alphabet = parse_keys(some_keys, {}, none);
  int accepted = 0;
  int refused_and_stopped = 0;
  const auto agree = [&] {
    const Source source{"game.asm", damaged_tables()};
    std::vector<Key> keys(40);
    for (Key& key : keys) key = alphabet[any_below(alphabet.size())];

    tables::Document document{source.name()};
    Diagnostics findings;
    RC_ASSERT(assemble_into(document, source, true, findings));
    lint::check(document, {}, findings);
    const std::string stop = stop_in(Game{std::move(document)}, keys);
    if (findings.has_errors()) {
      refused_and_stopped += stop.empty() ? 0 : 1;
      return;
    }
    ++accepted;
    RC_LOG() << source.text();
    RC_ASSERT(stop == std::string{});
  };
  CHECK(rc::check("lint and the model agree", [&] {
    for (int round = 0; round < 8; ++round) agree();
  }));
  // The property says nothing unless both kinds of source are common.
  CHECK(accepted > 50);
  CHECK(refused_and_stopped > 50);
}

}  // namespace edkit::editor
