#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/files.hpp"

namespace edkit {

/// Finds files as Windows and macOS do, whatever their letter case, so that a game made there works
/// everywhere. Safe to share between threads.
class CaseFinder {
 public:
  explicit CaseFinder(const Files& files) : files_(&files) {}

  /// `path`, which leads from the folder `base`, with each part spelled as on the disk. A part that
  /// matches no name, or several, stays as it is.
  Path respell(const Path& path, const Path& base = {});
  /// The spelling on the disk of a path that the file `from` names, if it differs in letter case.
  /// This system may find the file all the same, but other systems would not.
  std::optional<Path> other_spelling(const Path& path, const Path& from);
  /// Whether several files differ from this name only in case.
  bool is_ambiguous(const Path& path);

 private:
  /// The names in a folder, by their lower case.
  using Listing = std::multimap<std::string, std::string>;

  const Listing& listing(const Path& folder);

  const Files* files_;
  std::mutex mutex_;
  std::map<std::string, Listing> listings_;
};

/// The warning for a name that differs from the file's, `on_disk`, in case. Its repair changes
/// only the case of letters.
Diagnostic case_mismatch(Span named_at, std::string_view on_disk);

}  // namespace edkit
