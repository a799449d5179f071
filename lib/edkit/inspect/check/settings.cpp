#include "edkit/inspect/check/settings.hpp"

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

}  // namespace edkit::inspect
