#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/inspect/check/path_pattern.hpp"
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
  /// Reports each mistake. Settings with a mistake exclude every file.
  Settings(const Path& file, Files& files, Diagnostics& diagnostics);

  /// The severity for a finding that was made with `found`. Empty if its rule is off.
  std::optional<Severity> severity_of(std::string_view id, Severity found) const;
  bool is_on(std::string_view id) const { return severity_of(id, Severity::warning).has_value(); }
  bool excludes(const Path& file, const Files& files) const;
  /// Null if there are none.
  const ClassDemands* demands_on(std::string_view class_name) const;

 private:
  void read(const data::Node& document, Diagnostics& diagnostics);

  /// Absolute. The patterns start here.
  Path folder_;
  bool is_sound_ = true;
  rules::Levels levels_;
  std::vector<PathPattern> excluded_;
  std::map<std::string, ClassDemands, std::less<>> classes_;
};

/// Finds the settings nearest to each file, and reads each once.
class SettingsFinder {
 public:
  /// `chosen` takes the place of all others.
  SettingsFinder(Files& files, std::optional<Path> chosen, Diagnostics& diagnostics)
      : files_(&files), chosen_(std::move(chosen)), diagnostics_(&diagnostics) {}

  /// The reference lasts as long as this object.
  const Settings& nearest(const Path& file);

 private:
  Files* files_;
  std::optional<Path> chosen_;
  Diagnostics* diagnostics_;
  Settings none_;
  std::map<std::string, Settings> by_identity_;
  std::map<Path, const Settings*> by_folder_;
};

}  // namespace edkit::inspect
