#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/disk.hpp"
#include "edkit/base/output/replacing.hpp"
#include "edkit/base/output/seal.hpp"

namespace edkit {

/// Where an output goes. Its folders are made as needed.
struct Destination {
  Path path;
  Naming naming = Naming::typed;
  /// The output that this one stands or falls with, and whose seal vouches for it.
  Path owner;

  /// A file that comes with this one. It is written first.
  Destination companion(Path file) const { return {std::move(file), Naming::companion, path}; }
};

InputError would_replace_source(const Path& output);

/// The outputs of a run, held back until `commit`. Safe to share between threads.
class Outputs {
 public:
  /// `is_input` is given a file's identity.
  Outputs(Disk& disk, std::function<bool(const std::string&)> is_input)
      : disk_(&disk), is_input_(std::move(is_input)) {}

  /// Lifts the refusals of the rule in replacing.hpp. An input is still never replaced.
  void force() { forced_ = true; }

  /// Two outputs with one name are an `InputError`. An output that is not closed is dropped.
  std::unique_ptr<Output> create(const Destination& target, Seal seal = Seal::none);
  /// Many owners may write the same companion.
  void write(const Destination& target, ByteView bytes, Seal seal = Seal::none);
  void write(const Destination& target, std::string_view text, Seal seal = Seal::none) {
    write(target, bytes_of(text), seal);
  }
  /// Gives a companion that has been written one more owner.
  void add_owner(const Destination& target);
  /// For a job that is to edit a file in place, which the rule then does not protect.
  void edit(const Path& path, std::string_view text);

  /// Adds a checksum to the seal that `owner` will get.
  void vouch(const Path& owner, Checksum checksum);
  /// Whether the seal that `owner` has on the disk lists it.
  bool is_vouched_for(const Path& owner, Checksum checksum) const;

  /// Drops an output, with whatever stands or falls with it.
  void discard(const Path& path);
  /// Reports and discards each output that may not replace the file in its place, and tells what
  /// is replaced by force.
  void review(Diagnostics& diagnostics);
  /// Puts all outputs in place. One that has not been reviewed, and fails, is an `InputError`.
  void commit(Unchanged unchanged = Unchanged::keep);

  /// The regular files that a build rule would name: those typed, in order, or else those derived.
  std::vector<Path> targets() const;

 private:
  struct Planned {
    Destination target;
    Seal seal = Seal::none;
    std::size_t number = 0;
    std::unique_ptr<Output> file;
    /// Set once it is closed.
    std::optional<Checksum> checksum;
    std::set<Path> owners;
    bool is_source = false;
    bool is_reviewed = false;
    bool is_discarded = false;
  };
  /// What an owner has been given.
  struct Family {
    std::vector<Planned*> companions;
    std::vector<Checksum> checksums;
  };
  class SealedOutput;

  Planned& plan(const Destination& target, Seal seal);
  bool share(const Destination& target, ByteView bytes);
  void adopt(Planned& companion, const Path& owner);
  void finish(Planned& output, Sealer& sealer);
  void drop(const Path& path);
  void review(const std::string& identity, Planned& output, Diagnostics& diagnostics);

  Disk* disk_;
  std::function<bool(const std::string&)> is_input_;
  bool forced_ = false;

  mutable std::mutex mutex_;
  /// By identity. A stream may be written many times, so there it is only the output's number.
  std::map<std::string, Planned> planned_;
  std::map<Path, Planned*> by_path_;
  std::map<Path, Family> families_;
};

}  // namespace edkit
