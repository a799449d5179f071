#include "edkit/superzz/lint/settings.hpp"

#include "edkit/data/yaml.hpp"
#include "edkit/superzz/lint/catalog.hpp"

namespace edkit::lint {

std::optional<rules::Levels> read_settings(Files& files, const Path& input,
                                           const std::optional<Path>& named,
                                           Diagnostics& diagnostics) {
  const auto path =
      named ? named : rules::find_settings(files, files.place_of(input), ".edlint.yaml");
  if (!path) return rules::Levels{};
  const std::size_t errors = diagnostics.error_count();
  const data::Node document = data::parse_yaml(files.read_source(*path));
  document.check_keys({"rules"}, diagnostics);
  rules::Levels levels{document, rulebook(), diagnostics};
  if (diagnostics.error_count() > errors) return std::nullopt;
  return levels;
}

}  // namespace edkit::lint
