#include "edkit/editor/scenario.hpp"

namespace {

using namespace edkit;

constexpr std::string_view game = R"(BAT IS 3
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

editor::Project make_project() {
  static const Source source{"game.asm", std::string{game}};
  tables::Document document;
  Diagnostics diagnostics;
  assemble_into(document, source, false, diagnostics);
  return editor::Project{std::move(document)};
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const editor::Project project = make_project();
  Diagnostics diagnostics;
  try {
    run_scenarios(project, Source{"fuzz.yaml", {data, data + size}}, diagnostics);
  } catch (const InputError&) {
    return 0;  // a refusal is a right answer
  }
  return 0;
}
