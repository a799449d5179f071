#include "edkit/data/node.hpp"

#include <algorithm>
#include <utility>

#include "edkit/base/suggestion.hpp"
#include "edkit/base/text.hpp"

namespace edkit::data {
namespace {

[[noreturn]] void wrong_value(const Node& node, std::string_view expected) {
  std::string found = "nothing";
  if (node.kind == Node::Kind::scalar) found = "'" + node.text + "'";
  if (node.kind == Node::Kind::list) found = "a list";
  if (node.kind == Node::Kind::map) found = "a map";
  throw InputError(node.span, "yaml-value", "expected {}, found {}", expected, found);
}

}  // namespace

Node Node::string(std::string_view value) {
  return {.kind = Kind::scalar, .quoted = true, .text = std::string{value}};
}

Node Node::literal(std::string value) {
  return {.kind = Kind::scalar, .text = std::move(value)};
}

Node& Node::add(std::string_view key, Node value) {
  return entries.emplace_back(Entry{string(key), std::move(value)}).value;
}

std::optional<Node> Node::set_entries(std::span<Node> keys_and_values) {
  std::vector<std::pair<std::string_view, Node*>> keys;
  keys.reserve(keys_and_values.size() / 2);
  for (std::size_t i = 0; i + 1 < keys_and_values.size(); i += 2) {
    keys.emplace_back(keys_and_values[i].text, &keys_and_values[i]);
  }
  std::ranges::sort(keys);
  std::optional<Node> repeated;
  for (std::size_t i = 1; i < keys.size(); ++i) {
    if (keys[i - 1].first != keys[i].first) continue;
    if (!repeated) repeated = *keys[i].second;
    keys[i - 1].second->kind = Kind::null;  // marks the entry as replaced
  }
  entries.reserve(keys.size());
  for (std::size_t i = 0; i + 1 < keys_and_values.size(); i += 2) {
    if (keys_and_values[i].kind == Kind::null) continue;
    entries.push_back({std::move(keys_and_values[i]), std::move(keys_and_values[i + 1])});
  }
  return repeated;
}

const Node* Node::find(std::string_view key) const {
  for (const Entry& entry : as_map()) {
    if (entry.key.text == key) return &entry.value;
  }
  return nullptr;
}

const std::string& Node::as_text() const {
  if (kind != Kind::scalar) wrong_value(*this, "text");
  return text;
}

std::int64_t Node::as_integer(std::int64_t min, std::int64_t max) const {
  const std::string_view digits = text;
  auto value = parse_integer(digits);
  if (digits.starts_with("0x")) value = parse_integer(digits.substr(2), 16);
  if (digits.starts_with('$')) value = parse_integer(digits.substr(1), 16);
  if (!value || *value < min || *value > max) {
    wrong_value(*this, fmt::format("a whole number from {} to {}", min, max));
  }
  return *value;
}

bool Node::as_bool() const {
  if (equal_ignoring_case(text, "true")) return true;
  if (!equal_ignoring_case(text, "false")) wrong_value(*this, "true or false");
  return false;
}

const std::vector<Node>& Node::as_list() const {
  if (kind != Kind::list && kind != Kind::null) wrong_value(*this, "a list");
  return items;
}

const std::vector<Node::Entry>& Node::as_map() const {
  if (kind != Kind::map && kind != Kind::null) wrong_value(*this, "a map");
  return entries;
}

void Node::check_keys(std::span<const std::string_view> known, Diagnostics& diagnostics) const {
  for (const Entry& entry : as_map()) {
    const std::string& key = entry.key.text;
    if (std::ranges::find(known, key) != known.end()) continue;
    std::string hint = did_you_mean(key, known);
    if (hint.empty()) hint = "; the keys here are " + join(known, ", ");
    diagnostics.error(entry.key.span, "unknown-key", "unknown key '{}'{}", key, hint);
  }
}

}  // namespace edkit::data
