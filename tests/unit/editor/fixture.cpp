#include "editor/fixture.hpp"

#include <doctest/doctest.h>

#include <utility>

#include "edkit/superzz/editor/scenario/scenario.hpp"
#include "edkit/superzz/world/appearance.hpp"

namespace edkit::editor::test {
namespace {

std::string source_text(std::string_view lines) {
  constexpr std::string_view separator = " / ";
  std::string text;
  for (std::size_t end = 0; end != std::string_view::npos;) {
    end = lines.find(separator);
    text.append(lines.starts_with("ED") ? " " : "").append(lines.substr(0, end)) += '\n';
    if (end != std::string_view::npos) lines.remove_prefix(end + separator.size());
  }
  return text;
}

world::Elements fixture_elements() {
  world::Elements elements;
  for (world::Element& element : elements.by_kind) {
    element.major_appearance = static_cast<std::uint8_t>(world::Appearance::parameter);
  }
  elements.by_kind[0].name = "Empty";
  elements.by_kind[1].name = "Wall";
  elements.by_kind[6].name = "Floor";
  elements.by_kind[0].attributes = world::attribute::Floor::mask;
  elements.by_kind[6].attributes = world::attribute::Floor::mask | 5;  // class 5
  return elements;
}

std::string scenario_text(std::string_view given, std::string_view keys, std::string_view expect) {
  return fmt::format("- {{given: {{{}}}, keys: \"{}\", expect: {{{}}}}}", given, keys, expect);
}

}  // namespace

Fixture::Fixture(std::string_view lines) : source_("game.asm", source_text(lines)) {
  tables::Document document{.name = source_.name(), .elements = fixture_elements()};
  Diagnostics diagnostics;
  REQUIRE_MESSAGE(assemble_into(document, source_, false, diagnostics),
                  diagnostics.all().front().message);
  game_ = std::make_unique<Game>(std::move(document));
}

Diagnostics Fixture::run(std::string_view scenarios) const {
  Diagnostics diagnostics;
  run_scenarios(*game_, Source{"tests.yaml", std::string{scenarios}}, diagnostics);
  return diagnostics;
}

void verify(std::string_view lines, std::string_view given, std::string_view keys,
            std::string_view expect, std::string_view defect) {
  const std::string scenario = scenario_text(given, keys, expect);
  const Diagnostics found = Fixture{lines}.run(scenario);
  std::string faults;
  for (const Diagnostic& diagnostic : found.all()) {
    if (diagnostic.id != defect) faults += diagnostic.message + "\n";
  }
  if (!defect.empty() && found.all().empty()) faults = "no warning\n";
  CHECK_MESSAGE(faults.empty(), fmt::format("{}{:.300}\n{}", faults, lines, scenario));
}

void verify_editor(int parameter, std::string_view lines, std::string_view keys,
                   std::string_view expect, std::string_view given, std::string_view defect) {
  verify(fmt::format("ED0 3 / {} / ED 0", lines),
         fmt::format("main: {{kind: 3, param: {}, stat: 1}}, stats: {{1: {{misc1: 0x1234}}}}, {}",
                     parameter, given),
         fmt::format("Return {}", keys), expect, defect);
}

Diagnostic stop_of(std::string_view lines, std::string_view keys, std::string_view given) {
  const Diagnostics found = Fixture{lines}.run(scenario_text(given, keys, "margin: 0"));
  return found.all().empty() ? Diagnostic{} : found.all().front();
}

}  // namespace edkit::editor::test
