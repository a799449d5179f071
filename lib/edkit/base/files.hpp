#pragma once

#include <cstdint>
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
#include "edkit/base/source.hpp"

namespace edkit {

/// What an output may replace. Each value allows what the ones before it do.
enum class Overwrite : std::uint8_t {
  /// Only what a tool could have made: no file with the ending of a source, a world or a map.
  product,
  /// Those too, for a tool whose job is to write one.
  source,
  /// Even a file that this run read, to edit it in place.
  input,
};

/// The output in `folder` for a name that an input gave. A name that would lead anywhere else is an
/// `InputError`.
Path path_in(const Path& folder, std::string_view name);

/// The one way in and out for a run. It enforces the size limit, remembers what was read for the
/// depfile, and holds outputs back until `commit`. `-` is standard input or output.
/// Safe to share between threads.
class Files {
 public:
  explicit Files(Disk& disk) : disk_(&disk) {}

  // A file that cannot be read is an `InputError` at `asked_by`, the reference that names it. A
  // file that another file names must be a regular one, so that no input can make a run wait.

  /// Read once however often it is asked for. The source lives as long as this object.
  const Source& read_source(const Path& path, const Location& asked_by = {});
  Bytes read(const Path& path, const Location& asked_by = {});
  /// For reading in ranges, with no limit on the size.
  std::shared_ptr<const Input> open(const Path& path, const Location& asked_by = {});
  /// What an output would replace, up to the size limit; empty if it is no readable regular file.
  /// This does not make it an input.
  Bytes peek(const Path& path) const;

  FileKind kind(const Path& path) const { return disk_->kind(path); }
  bool is_file(const Path& path) const { return kind(path) == FileKind::file; }
  bool is_directory(const Path& path) const { return kind(path) == FileKind::directory; }
  std::vector<std::string> list(const Path& directory) const { return disk_->list(directory); }
  Path absolute(const Path& path) const { return disk_->absolute(path); }
  /// Equal for two paths to one file: a key for caches and for finding cycles.
  std::string identity(const Path& path) const { return disk_->identity(path); }

  /// A second way in, for looking at what a run may replace: nothing read there is an input here.
  Files aside() const { return Files{*disk_}; }

  /// How messages show standard input until it is given a name.
  static constexpr std::string_view nameless_input = "<stdin>";
  /// How messages show a path.
  std::string name_of(const Path& path) const;
  /// Where to start looking for what the file names: for `-`, at the name that it was given.
  Path place_of(const Path& path) const;
  void set_standard_input_name(std::string name) { standard_input_name_ = std::move(name); }

  /// They are removed again if the run commits nothing.
  void make_directories(const Path& directory) { disk_->make_directories(directory); }
  /// Two outputs with one name are an error. An output that is not closed is dropped.
  std::unique_ptr<Output> create(const Path& path, Overwrite overwrite = Overwrite::product);
  void write(const Path& path, ByteView bytes, Overwrite overwrite = Overwrite::product);
  void write(const Path& path, std::string_view text, Overwrite overwrite = Overwrite::product) {
    write(path, bytes_of(text), overwrite);
  }
  /// Puts all outputs in place, or none if one of them would replace an input.
  void commit(Unchanged unchanged = Unchanged::keep);

  /// The regular files read so far, sorted.
  std::vector<Path> inputs() const;
  /// The regular files created since the last commit, sorted.
  std::vector<Path> outputs() const;

 private:
  struct PlannedOutput {
    Path path;
    Overwrite overwrite;
  };

  std::shared_ptr<const Input> open_input(const Path& path, const Location& asked_by);
  template <class Buffer>
  Buffer read_whole(const Path& path, const Location& asked_by);

  Disk* disk_;
  std::string standard_input_name_{nameless_input};

  std::mutex sources_mutex_;
  std::map<std::string, std::unique_ptr<Source>> sources_;

  mutable std::mutex mutex_;
  std::map<std::string, std::shared_ptr<const Input>> streams_;  // a pipe can be read only once
  std::set<Path> input_paths_;
  std::set<std::string> input_identities_;
  std::map<std::string, PlannedOutput> outputs_;
};

}  // namespace edkit
