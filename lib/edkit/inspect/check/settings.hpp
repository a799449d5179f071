#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/formats/settings_files.hpp"
#include "edkit/rules/levels.hpp"

namespace edkit::inspect {

/// What the objects of one class must be like.
struct ClassDemands {
  std::vector<std::string> required;
  bool aligned = false;
};

/// What a project's `.scenec.yaml` changes.
class Settings {
 public:
  Settings() = default;
  /// Reports each mistake.
  Settings(const data::Node& document, Diagnostics& diagnostics);

  /// The severity for a finding that was made with `found`. Empty if its rule is off.
  std::optional<Severity> severity_of(std::string_view id, Severity found) const;
  bool is_on(std::string_view id) const { return severity_of(id, Severity::warning).has_value(); }
  /// No file is checked with settings that have a mistake.
  bool is_valid() const { return is_valid_; }
  /// Null if there are none.
  const ClassDemands* demands_on(std::string_view class_name) const;

 private:
  bool is_valid_ = true;
  rules::Levels levels_;
  std::map<std::string, ClassDemands, std::less<>> classes_;
};

}  // namespace edkit::inspect
