#include "edkit/editor/scenario.hpp"

#include <utility>
#include <vector>

#include "edkit/base/yaml.hpp"
#include "edkit/editor/expect.hpp"
#include "edkit/editor/given.hpp"
#include "edkit/editor/scenario_reader.hpp"

namespace edkit::editor {
namespace {

class Scenario {
 public:
  Scenario(const Project& project, const YamlNode& node)
      : project_(&project), node_(&node), start_(project), name_span_(node.span) {}

  /// Returns what is wrong with the scenario or, if nothing is, with the editor's result.
  Diagnostics run(const Trace::Print& print) && {
    try {
      read();
      play(print);
    } catch (const InputError& error) {
      mistakes_.add(error.diagnostic());
    }
    if (!mistakes_.has_errors()) mistakes_.merge(std::move(differences_));
    Diagnostics found;
    for (const Diagnostic& diagnostic : mistakes_.all()) {
      found.add(diagnostic).note(name_span_, "in the scenario{}", quoted_name_);
    }
    return found;
  }

 private:
  void read() {
    ScenarioReader{*project_, mistakes_}.read_map(
        *node_, {{"name",
                  [&](const YamlNode& name) {
                    quoted_name_ = fmt::format(" '{}'", name.as_text());
                    name_span_ = name.span;
                  }},
                 {"given",
                  [&](const YamlNode& given) { apply_given(given, *project_, start_, mistakes_); }},
                 {"keys", [&](const YamlNode& keys) { read_keys(keys); }},
                 {"expect"}});
  }

  void read_keys(const YamlNode& node) {
    for (const YamlNode& item : node.items) read_keys(item);
    if (node.kind == YamlNode::Kind::list) return;
    for (const Key& key : parse_keys(node.as_text(), node.span, mistakes_)) keys_.push_back(key);
  }

  void play(const Trace::Print& print) {
    const YamlNode* expect = node_->find("expect");
    if (expect == nullptr) {
      throw InputError(node_->span, "no-expectation", "the scenario has no 'expect'");
    }
    Budget budget;
    Trace trace{*project_, print};
    if (print) trace.show("scenario" + quoted_name_);
    Editor editor{{*project_, std::move(start_.state), budget, print ? &trace : nullptr}};
    try {
      if (start_.new_board) editor.open_new_board(start_.previous);
      editor.press(keys_, mistakes_);
    } catch (const InputError& stop) {
      mistakes_.add(stop.diagnostic());
    }
    // Even after a stop, so that one run finds every mistake.
    budget = {};
    check_expectations(*expect, editor, mistakes_, differences_);
  }

  const Project* project_;
  const YamlNode* node_;
  Start start_;
  std::vector<Key> keys_;
  std::string quoted_name_;
  Span name_span_;
  Diagnostics mistakes_;
  Diagnostics differences_;
};

}  // namespace

Tally run_scenarios(const Project& project, const Source& file, Diagnostics& diagnostics,
                    const Trace::Print& trace) {
  const YamlNode root = parse_yaml(file);
  if (root.items.empty()) {
    throw InputError(
        root.span, "bad-scenario",
        "the file has no scenarios; it is a list, and each item starts with '- name:'");
  }
  Tally tally;
  for (const YamlNode& node : root.items) {
    Diagnostics found = Scenario{project, node}.run(trace);
    ++(found.has_errors() ? tally.failed : tally.passed);
    diagnostics.merge(std::move(found));
  }
  return tally;
}

}  // namespace edkit::editor
