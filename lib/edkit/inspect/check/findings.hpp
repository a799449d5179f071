#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <tuple>

#include "edkit/inspect/check/settings.hpp"

namespace edkit::inspect {

/// Passes findings on as the settings ask, each once, and counts them.
class Findings {
 public:
  Findings(formats::SettingsFiles& files, Diagnostics& diagnostics)
      : files_(&files), diagnostics_(&diagnostics) {}

  /// The settings nearest to a file. The reference lasts as long as this object.
  const Settings& settings_of(const Path& file);
  bool is_excluded(const Path& file);

  void add(Diagnostic finding, const Settings& settings);
  /// Those of one map or scene. Any that has no place gets `file`.
  void add(const Diagnostics& found, const std::string& file, const Settings& settings);

  /// Whether a file, as messages name it, has had a finding of this rule.
  bool has(const std::string& file, const std::string& id) const;
  const std::map<std::string, std::size_t>& count_by_rule() const { return counts_; }

 private:
  /// The file, the rule, the line, the column, the offset and the message.
  using Key = std::tuple<std::string, std::string, std::uint32_t, std::uint32_t,
                         std::optional<std::uint64_t>, std::string>;

  formats::SettingsFiles* files_;
  /// Null stands for no settings.
  std::map<const formats::SettingsFile*, Settings> settings_;
  Diagnostics* diagnostics_;
  /// Every map and scene finds the faults of the files that they share.
  std::set<Key> seen_;
  std::map<std::string, std::size_t> counts_;
};

}  // namespace edkit::inspect
