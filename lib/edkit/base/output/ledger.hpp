#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/base/output/destination.hpp"
#include "edkit/base/output/record.hpp"

namespace edkit {

/// A finished output, as the rule for replacing files sees it.
struct Claim {
  const Destination* target;
  /// The folder whose record lists the output.
  Path home;
  Checksum checksum = 0;
  Path source;
  /// A job and an input for each build step that makes the output.
  std::set<std::pair<std::string, Path>> steps;
};

/// Whether no link or `..` takes `path` out of `folder`.
bool stays_inside(const Path& path, const Path& folder, const Disk& disk);
/// Empty for a file that is missing or cannot be read.
std::optional<Checksum> checksum_of_file(const Path& path, const Disk& disk);

/// The records that one commit reads and changes. It alone decides what an output may replace,
/// by the table in edkit(7), and what is stale. A folder must be locked before its record changes.
class Ledger {
 public:
  Ledger(Disk& disk, Ending (*endings)(const Path&)) : disk_(&disk), ending_of_(endings) {}

  struct Listing {
    Record* record;
    Record::Entry entry;

    bool has(std::optional<Checksum> checksum) const {
      return checksum && (checksum == entry.checksum || checksum == entry.earlier);
    }
  };
  /// A file's entry in the record of its folder, or of a folder above. Of several entries, this is
  /// the one with the checksum, or else the nearest.
  std::optional<Listing> find(const Path& path, std::optional<Checksum> checksum = {});

  /// Why the output may not replace the file in its place, as words that follow "this file". Empty
  /// if it may.
  std::string_view objection_to(const Claim& claim);
  static constexpr std::string_view is_a_sheet = "is a sheet that maps depend on";

  /// Puts an output that will be written into its record.
  void enter(const Claim& claim);
  /// The identities of the files that the batch's steps made, and of the files that another job
  /// made from the same inputs and can make again.
  std::set<std::string> outputs_of(const Batch& batch);
  /// Reads no record.
  bool has_changed(const Path& folder) const;
  /// The unedited files that the batch's steps used to make and no step makes now. For a batch
  /// that prunes, they leave the record once the commit is done.
  std::vector<Path> sweep(const Batch& batch);

  /// Before any output changes, the records vouch for both its old and its new contents. So a
  /// crash leaves no file that looks edited.
  void write_intentions();
  void write_results(Unchanged unchanged);

 private:
  /// A record, with what this commit does to it.
  struct Book : Record {
    using Record::Record;

    std::set<std::string, std::less<>> entered;
    /// The entries that change once more after the commit. An empty entry is erased.
    std::map<std::string, std::optional<Entry>> results;
    std::optional<std::string> written;
    /// The results of `maybe_stale`, since a commit may have thousands of like batches.
    std::map<std::pair<std::string, bool>, std::vector<std::string_view>> candidates;

    /// The files that the batch's job has made, and that this commit does not make.
    const std::vector<std::string_view>& maybe_stale(const Batch& batch);
  };

  Book& book_of(const Path& folder);
  Ending ending_of(const Path& path) const;
  bool is_disposable(const Path& path, const Record::Entry& entry) const;
  bool is_from_other_input(const Claim& claim, const Listing& old) const;
  void write(Book& book, Unchanged unchanged);

  Disk* disk_;
  Ending (*ending_of_)(const Path&);
  /// By absolute path.
  std::map<Path, Book> books_;
  /// By each spelling of a folder: its book, and the stored records in and above the folder.
  std::map<std::string, Book*> spellings_;
  std::map<std::string, std::vector<Record*>> records_above_;
};

}  // namespace edkit
