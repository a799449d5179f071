#include "edkit/inspect/check/settings.hpp"

#include <algorithm>

#include "edkit/data/yaml.hpp"
#include "edkit/inspect/check/rulebook.hpp"

namespace edkit::inspect {
namespace {

constexpr std::string_view settings_name = ".scenec.yaml";

/// The items of the list under `key`, where a lone text counts as a list of one.
std::span<const data::Node> list_at(const data::Node& map, std::string_view key) {
  const data::Node* list = map.find(key);
  if (list == nullptr) return {};
  if (list->kind == data::Node::Kind::scalar) return {list, 1};
  return list->as_list();
}

ClassDemands read_demands(const data::Node& node, Diagnostics& diagnostics) {
  node.check_keys({"required", "aligned"}, diagnostics);
  ClassDemands demands;
  for (const data::Node& name : list_at(node, "required"))
    demands.required.push_back(name.as_text());
  if (const data::Node* aligned = node.find("aligned")) demands.aligned = aligned->as_bool();
  return demands;
}

}  // namespace

Settings::Settings(const Path& file, Files& files, Diagnostics& diagnostics)
    : folder_(files.absolute(file).parent_path()) {
  const std::size_t errors = diagnostics.error_count();
  diagnostics.attempt([&] { read(data::parse_yaml(files.read_source(file)), diagnostics); });
  is_sound_ = diagnostics.error_count() == errors;
}

void Settings::read(const data::Node& document, Diagnostics& diagnostics) {
  document.check_keys({"rules", "exclude", "classes"}, diagnostics);
  levels_ = {document, rulebook(), diagnostics};
  for (const data::Node& pattern : list_at(document, "exclude")) {
    const std::string& text = pattern.as_text();
    if (text.empty() || text.starts_with('!')) {
      diagnostics.error(pattern.span, "yaml-value", "a pattern cannot be empty or start with '!'");
    }
    excluded_.emplace_back(text);
  }
  const data::Node* classes = document.find("classes");
  if (classes == nullptr) return;
  for (const auto& [name, demands] : classes->as_map()) {
    classes_[name.text] = read_demands(demands, diagnostics);
  }
}

std::optional<Severity> Settings::severity_of(std::string_view id, Severity found) const {
  const rules::Rule* rule = rulebook().find(id);
  if (rule != nullptr && !rule->is_on) return levels_.severity_of(id, std::nullopt);
  return levels_.severity_of(id, found);
}

bool Settings::excludes(const Path& file, const Files& files) const {
  if (!is_sound_) return true;
  if (excluded_.empty() || file.empty()) return false;
  const std::string path = files.absolute(file).lexically_relative(folder_).string();
  return std::ranges::any_of(excluded_, [&](const PathPattern& each) { return each.covers(path); });
}

const ClassDemands* Settings::demands_on(std::string_view class_name) const {
  const auto found = classes_.find(class_name);
  return found != classes_.end() ? &found->second : nullptr;
}

const Settings& SettingsFinder::nearest(const Path& file) {
  const Path folder = files_->place_of(file).parent_path();
  const Settings*& known = by_folder_[folder];
  if (known != nullptr) return *known;
  known = &none_;
  const auto found =
      chosen_ ? chosen_ : rules::find_settings(*files_, folder / settings_name, settings_name);
  if (found) {
    known = &by_identity_.try_emplace(files_->identity(*found), *found, *files_, *diagnostics_)
                 .first->second;
  }
  return *known;
}

}  // namespace edkit::inspect
