#include "edkit/inspect/check/findings.hpp"

#include <algorithm>

#include "edkit/base/limits.hpp"
#include "edkit/inspect/inspect.hpp"

namespace edkit::inspect {
namespace {

ClassDemands read_demands(const data::Node& node, Diagnostics& diagnostics) {
  node.check_keys({"required", "aligned"}, diagnostics);
  ClassDemands demands;
  for (const data::Node& name : formats::list_at(node, "required"))
    demands.required.push_back(name.as_text());
  if (const data::Node* aligned = node.find("aligned")) demands.aligned = aligned->as_bool();
  return demands;
}

}  // namespace

Settings::Settings(const data::Node& document, Diagnostics& diagnostics) {
  const std::size_t errors = diagnostics.error_count();
  diagnostics.attempt([&] {
    levels_ = {document, rulebook(), diagnostics};
    const data::Node* classes = document.find("classes");
    if (classes == nullptr) return;
    for (const auto& [name, demands] : classes->as_map())
      classes_[name.text] = read_demands(demands, diagnostics);
  });
  is_valid_ = diagnostics.error_count() == errors;
}

std::optional<Severity> Settings::severity_of(std::string_view id, Severity found) const {
  const rules::Rule* rule = rulebook().find(id);
  if (rule != nullptr && !rule->is_on) return levels_.severity_of(id, std::nullopt);
  return levels_.severity_of(id, found);
}

const ClassDemands* Settings::demands_on(std::string_view class_name) const {
  const auto found = classes_.find(class_name);
  return found != classes_.end() ? &found->second : nullptr;
}

const Settings& Findings::settings_of(const Path& file) {
  const formats::SettingsFile* found = files_->nearest(file, *diagnostics_);
  const auto [known, is_new] = settings_.try_emplace(found);
  if (is_new && found != nullptr && found->is_valid)
    known->second = {found->document, *diagnostics_};
  return known->second;
}

bool Findings::is_excluded(const Path& file) {
  return !file.empty() &&
         (files_->excludes(file, true, *diagnostics_) || !settings_of(file).is_valid());
}

void Findings::add(Diagnostic finding, const Settings& settings) {
  const Location& at = finding.location;
  const auto severity = settings.severity_of(finding.id, finding.severity);
  if (!severity || is_excluded(at.file)) return;
  if (!seen_.emplace(at.file, finding.id, at.line, at.column, at.offset, finding.message).second)
    return;
  finding.severity = *severity;
  ++counts_[finding.id];
  diagnostics_->add(std::move(finding));
}

void Findings::add(const Diagnostics& found, const std::string& file, const Settings& settings) {
  for (Diagnostic each : found.all()) {
    if (each.location.file.empty()) each.location = Location::in_file(file);
    add(std::move(each), settings);
  }
  if (found.omitted() == 0) return;
  // The rules of the omitted findings are unknown, so any error among them still fails the run.
  const auto errors = std::ranges::count(found.all(), Severity::error, &Diagnostic::severity);
  add({std::cmp_less(errors, found.error_count()) ? Severity::error : Severity::warning, "limit",
       Location::in_file(file),
       fmt::format("{} more findings are past the limit of {}", found.omitted(),
                   limits::diagnostics)},
      settings);
}

bool Findings::has(const std::string& file, const std::string& id) const {
  const auto next = seen_.lower_bound({file, id, 0, 0, std::nullopt, ""});
  return next != seen_.end() && std::get<0>(*next) == file && std::get<1>(*next) == id;
}

}  // namespace edkit::inspect
