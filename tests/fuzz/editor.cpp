#include "edkit/superzz/editor/editor.hpp"

#include "edkit/base/memory_disk.hpp"
#include "edkit/data/yaml.hpp"
#include "edkit/superzz/editor/machine.hpp"
#include "edkit/superzz/editor/scenario/scenario.hpp"
#include "edkit/superzz/editor/view/gallery.hpp"
#include "edkit/superzz/editor/view/named_fields.hpp"
#include "targets.hpp"

namespace edkit::fuzz {
namespace {

constexpr std::string_view game_source = R"(BAT IS 3
 ED1 1
 ED 1,"Menu"
 ED 'B',"Bat",BAT,$0800
 ED 2
 ED0 BAT
 ED 'H',"Bat"
 ED2 'N',"~Delay",$2070,0,9
 ED2 'C',"~Look",$0070
 ED 0
 ED1 65
 ED 2,9,9,2,1
 ED ':',"%/b place BAT"
 ED 0
)";

editor::Game make_game() {
  static const Source source{"game.asm", std::string{game_source}};
  tables::Document document;
  Diagnostics diagnostics;
  assemble_into(document, source, false, diagnostics);
  return editor::Game{std::move(document)};
}

}  // namespace

void fuzz_editor(ByteView input) {
  const std::string_view text = text_of(input);
  const std::size_t line_end = text.find('\n');
  MemoryDisk disk;
  disk.put("fuzz.asm", text.substr(line_end + 1));
  Files files{disk};
  Diagnostics diagnostics;
  auto document = tables::load(files, "fuzz.asm", {.lenient = true}, diagnostics);
  if (!document) return;
  const editor::Game game{std::move(*document)};
  editor::Budget budget{200'000};
  const editor::Trace trace = [](std::string_view /*line*/) {};
  editor::Editor model{{game, editor::State{game.elements()}, budget, trace}};
  model.open_new_board();
  for (const editor::Key& key : editor::parse_keys(text.substr(0, line_end), {}, diagnostics)) {
    model.press(key, diagnostics);
  }
  plain_text(model.screen());
  summarize(game, model.state());
  gallery_page("fuzz", collect_gallery(game, diagnostics));
}

void fuzz_scenario(ByteView input) {
  static const editor::Game game = make_game();
  Diagnostics diagnostics;
  run_scenarios(game, Source{"fuzz.yaml", std::string{text_of(input)}}, diagnostics);
}

void fuzz_yaml(ByteView input) {
  data::parse_yaml({"fuzz.yaml", std::string{text_of(input)}});
}

}  // namespace edkit::fuzz
