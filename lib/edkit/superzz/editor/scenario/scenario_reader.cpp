#include "edkit/superzz/editor/scenario/scenario_reader.hpp"

#include <algorithm>

namespace edkit::editor {

void ScenarioReader::read_map(const data::Node& map, const Parts& parts) const {
  std::vector<std::string_view> keys(parts.size());
  std::ranges::transform(parts, keys.begin(), &Part::key);
  map.check_keys(keys, *diagnostics_);
  for (const Part& part : parts) {
    const data::Node* value = map.find(part.key);
    if (value != nullptr && part.read) diagnostics_->attempt([&] { part.read(*value); });
  }
}

std::int64_t ScenarioReader::read_value(const data::Node& node, Notation notation, std::int64_t min,
                                        std::int64_t max) const {
  if (node.kind != data::Node::Kind::scalar) return node.as_integer(min, max);
  const bool is_word = node.text.find_first_of("0123456789-$") != 0;
  if (is_word && notation == Notation::flag) return node.as_bool() ? 1 : 0;
  if (!is_word || notation != Notation::element) return node.as_integer(min, max);
  if (const auto kind = game_->kind_named(node.text)) return *kind;
  throw InputError(node.span, "unknown-element", "no element is named '{}'{}", node.text,
                   game_->kind_hint(node.text));
}

Point ScenarioReader::read_point(const data::Node& node, Size size) {
  if (node.items.size() != 2) {
    throw InputError(node.span, "bad-scenario", "a position is written as [x, y]");
  }
  return {static_cast<int>(node.items[0].as_integer(0, size.width - 1)),
          static_cast<int>(node.items[1].as_integer(0, size.height - 1))};
}

const data::Node& ScenarioReader::require(const data::Node& map, std::string_view key) {
  if (const data::Node* value = map.find(key)) return *value;
  throw InputError(map.span, "bad-scenario", "the key '{}' is missing here", key);
}

ScenarioReader::Parts operator+(ScenarioReader::Parts parts, const ScenarioReader::Parts& more) {
  parts.insert(parts.end(), more.begin(), more.end());
  return parts;
}

}  // namespace edkit::editor
