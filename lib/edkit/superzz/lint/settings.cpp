#include "edkit/superzz/lint/settings.hpp"

#include "edkit/data/yaml.hpp"
#include "edkit/superzz/lint/explanation.hpp"

namespace edkit::lint {

Settings::Settings(const Source& source, Diagnostics& diagnostics) {
  const data::Node document = data::parse_yaml(source);
  document.check_keys({"rules"}, diagnostics);
  levels_ = {document, rulebook(), diagnostics};
}

std::optional<Severity> Settings::severity_of(const Rule& rule) const {
  return levels_.severity_of(rule.id, rule.severity);
}

std::optional<Path> find_settings(const Files& files, const Path& input) {
  return rules::find_settings(files, input, ".edlint.yaml");
}

}  // namespace edkit::lint
