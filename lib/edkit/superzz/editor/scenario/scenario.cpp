#include "edkit/superzz/editor/scenario/scenario.hpp"

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "edkit/base/text.hpp"
#include "edkit/data/yaml.hpp"
#include "edkit/superzz/editor/scenario/scenario_reader.hpp"

namespace edkit::editor {
namespace {

std::vector<Key> read_scenario_keys(const data::Node& node, const ScenarioReader& reader) {
  if (node.kind != data::Node::Kind::list) {
    return parse_keys(node.as_text(), node.span, reader.diagnostics());
  }
  std::vector<Key> keys;
  reader.read_each(node.items, [&](const data::Node& item) {
    std::ranges::copy(read_scenario_keys(item, reader), std::back_inserter(keys));
  });
  return keys;
}

/// Returns the scenario's own mistakes or, if it has none, where the editor differs from `expect`.
Diagnostics play_scenario(const Game& game, const data::Node& scenario, const Trace& trace) {
  Diagnostics mistakes;
  Diagnostics differences;
  const ScenarioReader reader{game, mistakes};
  Budget budget;
  Editor editor{{game, State{game.elements()}, budget, trace, &mistakes}};
  const auto press = [&](const data::Node& node) {
    const std::vector<Key> keys = read_scenario_keys(node, reader);
    if (mistakes.has_errors()) return;
    for (const Key& key : keys) editor.press(key, mistakes);
  };
  // This runs even after a mistake or a stop, so that one run finds every misspelling.
  const auto check = [&](const data::Node& node) {
    budget = {};
    check_expectations(node, editor, mistakes, differences);
  };
  mistakes.attempt([&] {
    reader.read_map(
        scenario, {{"name", [](const data::Node& node) { node.as_text(); }},
                   {"given", [&](const data::Node& node) { apply_given(node, editor, mistakes); }},
                   {"keys", press},
                   {"expect", check}});
    if (scenario.find("expect") == nullptr) {
      mistakes.error(scenario.span, "no-expectation", "the scenario has no 'expect'");
    }
  });
  if (!mistakes.has_errors()) mistakes.merge(std::move(differences));
  return mistakes;
}

}  // namespace

Tally run_scenarios(const Game& game, const Source& file, Diagnostics& diagnostics,
                    const Trace& trace) {
  const data::Node root = data::parse_yaml(file);
  if (root.items.empty()) {
    throw InputError(
        root.span, "bad-scenario",
        "the file has no scenarios; it is a list, and each item starts with '- name:'");
  }
  Tally tally;
  for (const data::Node& node : root.items) {
    const data::Node* name = node.kind == data::Node::Kind::map ? node.find("name") : nullptr;
    const std::string title =
        name != nullptr ? fmt::format("scenario '{:.200}'", name->text) : "scenario";
    if (trace) trace(printable(title) + '\n');

    const Diagnostics found = play_scenario(game, node, trace);
    ++(found.has_errors() ? tally.failed : tally.passed);
    for (const Diagnostic& diagnostic : found.all()) {
      diagnostics.add(diagnostic)
          .note(name != nullptr ? name->span : node.span, "in the {}", title);
    }
  }
  return tally;
}

}  // namespace edkit::editor
