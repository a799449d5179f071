#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/base/bytes.hpp"
#include "edkit/base/disk.hpp"
#include "edkit/base/location.hpp"
#include "edkit/base/output/outputs.hpp"
#include "edkit/base/source.hpp"

namespace edkit {

/// The one way in and out for a run. It enforces the size limit, remembers what was read for the
/// depfile, and has the outputs. `-` is standard input or output.
/// Safe to share between threads.
class Files {
 public:
  explicit Files(Disk& disk, OutputRules rules = {});

  // A file that cannot be read is an `InputError` at `asked_by`, the reference that names it. A
  // file that another file names must be a regular one, so that no input can make a run wait.

  /// Read once however often it is asked for. The source lives as long as this object.
  /// `to_utf8` is for a format that allows other encodings.
  const Source& read_source(const Path& path, const Location& asked_by = {},
                            std::string (*to_utf8)(std::string) = nullptr);
  Bytes read(const Path& path, const Location& asked_by = {});
  /// For reading in ranges, with no limit on the size.
  std::shared_ptr<const Input> open(const Path& path, const Location& asked_by = {});
  /// A look at a file, up to the size limit, that does not make it an input. Empty if it is no
  /// readable regular file.
  Bytes peek(const Path& path) const;

  /// A regular file keeps its kind and its identity for the run, since a map asks many times about
  /// each of its sheets.
  FileKind kind(const Path& path) const;
  bool is_file(const Path& path) const { return kind(path) == FileKind::file; }
  bool is_directory(const Path& path) const { return kind(path) == FileKind::directory; }
  /// The names in a directory, sorted; none if it cannot be listed. The disk is asked once, since
  /// every job looks for a project beside its map.
  std::vector<std::string> list(const Path& directory) const;
  /// The same for a directory that is searched for inputs, so that a new file there would change
  /// the run. A directory that cannot be listed is an `InputError`.
  std::vector<std::string> search(const Path& directory) const;
  Path absolute(const Path& path) const { return disk_->absolute(path); }
  /// Equal for two paths to one file: a key for caches and for finding cycles.
  std::string identity(const Path& path) const;

  /// A second way in, for looking at what a run may replace: nothing read there is an input here.
  Files aside() const { return Files{*disk_}; }

  const Disk& disk() const { return *disk_; }

  /// How messages show standard input until it is given a name.
  static constexpr std::string_view nameless_input = "<stdin>";
  /// How messages show a path.
  std::string name_of(const Path& path) const;
  /// Where to start looking for what the file names: for `-`, at the name that it was given.
  Path place_of(const Path& path) const;
  void set_standard_input_name(std::string name) { standard_input_name_ = std::move(name); }

  /// Keeps other runs from changing a directory's files between reading them and the commit.
  void lock(const Path& directory);
  /// After a commit: the next job sees the files as they are now.
  void forget();
  Outputs& outputs() { return outputs_; }

  /// The regular files that were read and the directories that were searched, sorted.
  std::vector<Path> inputs() const;

 private:
  std::shared_ptr<const Input> open_input(const Path& path, const Location& asked_by);
  template <class Buffer>
  Buffer read_whole(const Path& path, const Location& asked_by);

  Disk* disk_;
  std::string standard_input_name_{nameless_input};

  mutable std::mutex known_mutex_;
  /// The identity of each file, once a caller has asked for it.
  mutable std::map<std::string, std::string> regular_files_;
  mutable std::map<std::string, std::vector<std::string>> listings_;

  std::mutex sources_mutex_;
  /// Every source that was read, since spans may still point into a forgotten one.
  std::list<Source> sources_;
  std::map<std::string, const Source*> sources_by_identity_;

  mutable std::mutex mutex_;
  std::map<std::string, std::shared_ptr<const Input>> streams_;  // a pipe can be read only once
  mutable std::set<Path> input_paths_;
  std::set<std::string> input_identities_;

  Outputs outputs_;
};

/// Throws an `InputError` for UTF-16. `Files::read_source` makes this check itself.
void check_not_utf16(std::string_view text, const std::string& file);

}  // namespace edkit
