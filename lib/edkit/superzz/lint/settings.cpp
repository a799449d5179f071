#include "edkit/superzz/lint/settings.hpp"

#include <array>

#include "edkit/base/suggestion.hpp"
#include "edkit/base/yaml.hpp"
#include "edkit/superzz/lint/catalog.hpp"

namespace edkit::lint {
namespace {

struct Level {
  std::string_view name;
  std::optional<Severity> severity;
};

constexpr std::array<Level, 4> levels{{
    {"off", std::nullopt},
    {"note", Severity::note},
    {"warning", Severity::warning},
    {"error", Severity::error},
}};

const Level* read_level(const YamlNode& node, Diagnostics& diagnostics) {
  Suggestion suggestion{node.text};
  for (const Level& level : levels) {
    if (level.name == node.text) return &level;
    suggestion.consider(level.name);
  }
  const std::string found =
      node.text.empty() ? "" : fmt::format(", not '{:.80}'{}", node.text, suggestion.hint());
  diagnostics.error(node.span, "yaml-value", "a rule is set to off, note, warning or error{}",
                    found);
  return nullptr;
}

}  // namespace

Settings::Settings(const Source& source, Diagnostics& diagnostics) {
  const YamlNode document = parse_yaml(source);
  document.check_keys({"rules"}, diagnostics);
  const YamlNode* rules = document.find("rules");
  if (rules == nullptr) return;
  for (const auto& [key, value] : rules->as_map()) {
    const Rule* rule = find_rule(key.text);
    if (rule == nullptr) diagnostics.error(key.span, "unknown-rule", "{}", no_such_rule(key.text));
    const Level* level = read_level(value, diagnostics);
    if (rule != nullptr && level != nullptr) changed_[rule->id] = level->severity;
  }
}

std::optional<Severity> Settings::severity_of(const Rule& rule) const {
  const auto found = changed_.find(rule.id);
  return found == changed_.end() ? rule.severity : found->second;
}

std::optional<Path> find_settings(const Files& files, const Path& input) {
  // The path stays relative if the input's is, since messages and the depfile show it.
  Path folder = input.parent_path();
  for (Path above = files.absolute(input); !above.relative_path().empty();
       above = above.parent_path()) {
    Path candidate = (folder / ".edlint.yaml").lexically_normal();
    if (files.is_file(candidate)) return candidate;
    folder = folder / "..";
  }
  return std::nullopt;
}

}  // namespace edkit::lint
