#include "edkit/base/output/ledger.hpp"

#include <algorithm>
#include <system_error>

namespace edkit {
namespace {

std::set<std::string> steps_of(const Claim& claim, Record& record) {
  std::set<std::string> steps;
  for (const auto& [job, input] : claim.steps) steps.insert(job + ':' + record.name_of(input));
  return steps;
}

/// Tells a batch's steps from those of other runs.
class OwnSteps {
 public:
  OwnSteps(const Batch& batch, Record& record, const Disk& disk)
      : prefix_(batch.job + ':'), record_(&record), disk_(&disk) {
    for (const Path& input : batch.inputs) {
      known_[prefix_ + record.name_of(input)] = true;
      const Path absolute = disk.absolute(input);
      if (disk.kind(input) == FileKind::directory) {
        searched_.push_back(absolute);
      } else {
        beside_.insert(absolute.parent_path());
      }
    }
  }

  /// A shell's `*.tmx` no longer names a map that was deleted. So an input that is gone still
  /// counts if it lay beside one of the batch's files, or in one of its folders.
  bool has(const std::string& step) {
    if (!step.starts_with(prefix_)) return false;
    const auto [known, is_new] = known_.try_emplace(step);
    if (!is_new) return known->second;
    const Path input = record_->path_of(step.substr(prefix_.size()));
    const auto holds_input = [&](const Path& folder) { return input.lies_in(folder); };
    return known->second = (beside_.contains(input.parent_path()) ||
                            std::ranges::any_of(searched_, holds_input)) &&
                           disk_->kind(input) == FileKind::missing;
  }

 private:
  std::string prefix_;
  Record* record_;
  const Disk* disk_;
  std::map<std::string, bool> known_;
  std::vector<Path> searched_;
  std::set<Path> beside_;
};

}  // namespace

bool stays_inside(const Path& path, const Path& folder, const Disk& disk) {
  for (Path part = path; part != folder; part = part.parent_path()) {
    if (part.relative_path().empty() || part.filename() == ".." || disk.is_link(part))
      return disk.resolved(path).lies_in(disk.resolved(folder));
  }
  return true;
}

std::optional<Checksum> checksum_of_file(const Path& path, const Disk& disk) {
  try {
    RunningChecksum checksum;
    const auto file = disk.open(disk.is_link(path) ? disk.resolved(path) : path);
    for_each_block(*file, [&](std::uint64_t, const Bytes& block) { checksum.add(block); });
    return checksum.value();
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

Ledger::Book& Ledger::book_of(const Path& folder) {
  Book*& book = spellings_[folder.string()];
  if (book == nullptr)
    book = &books_.try_emplace(disk_->absolute(folder) / "", folder, *disk_).first->second;
  return *book;
}

std::optional<Ledger::Listing> Ledger::find(const Path& path, std::optional<Checksum> checksum) {
  Path folder = path.parent_path();
  const auto [above, is_new] = records_above_.try_emplace(folder.string());
  for (bool goes_on = is_new; goes_on; folder = folder.parent_path()) {
    Record& record = book_of(folder);
    if (!record.lines().empty()) above->second.push_back(&record);
    // The path stays relative for as long as it can, since a message may name the record.
    if (folder.filename().empty() || folder.filename() == "." || folder.filename() == "..")
      folder = disk_->absolute(folder).without_last_slash();
    goes_on = !folder.relative_path().empty();
  }
  std::optional<Listing> found;
  for (Record* record : above->second) {
    const auto entry = record->find(record->name_of(path));
    if (entry && (!found || Listing{record, *entry}.has(checksum))) found = {record, *entry};
  }
  return found;
}

/// A link to a source counts as a source.
Ending Ledger::ending_of(const Path& path) const {
  const Ending own = ending_of_(path);
  return disk_->is_link(path) ? std::max(own, ending_of_(disk_->resolved(path))) : own;
}

/// An optimiser changes all the bytes of a picture, so a picture's checksum tells nothing.
bool Ledger::is_disposable(const Path& path, const Record::Entry& entry) const {
  return !entry.sheet && ending_of_(path) == Ending::picture && !disk_->is_link(path);
}

/// Several steps may share a companion, and each of them may then renew it.
bool Ledger::is_from_other_input(const Claim& claim, const Listing& old) const {
  const auto& [record, entry] = old;
  if (claim.target->naming == Naming::typed || entry.source.empty() || claim.source.empty() ||
      entry.source == record->name_of(claim.source)) {
    return false;
  }
  const std::set<std::string> steps = steps_of(claim, *record);
  const bool is_own = claim.target->naming == Naming::companion
                          ? std::ranges::find_first_of(steps, entry.steps) != steps.end()
                          : steps == entry.steps;
  const Path source = record->path_of(entry.source);
  return !is_own && disk_->kind(source) != FileKind::missing &&
         disk_->identity(source) != disk_->identity(claim.source);
}

std::string_view Ledger::objection_to(const Claim& claim) {
  const Destination& target = *claim.target;
  if (disk_->kind(target.path) != FileKind::file) return {};
  std::optional<Listing> old = find(target.path);
  const bool is_taken = old && is_from_other_input(claim, *old);
  const bool is_sheet = old && old->entry.sheet;
  const bool is_listed_picture = old && is_disposable(target.path, old->entry);
  if (is_listed_picture && !is_taken) return {};
  if (target.naming == Naming::typed && !is_sheet && !target.sheet &&
      ending_of(target.path) != Ending::source)
    return {};

  const std::optional<Checksum> checksum = checksum_of_file(target.path, *disk_);
  if (checksum == claim.checksum || checksum == checksum_of({})) return {};
  if (is_sheet && !target.sheet) return is_a_sheet;
  if (old && !old->has(checksum)) old = find(target.path, checksum);
  if (!old || !(is_listed_picture || old->has(checksum)))
    return "was edited, or edkit did not write it";
  return is_taken ? "was made from another input" : "";
}

void Ledger::enter(const Claim& claim) {
  const Destination& target = *claim.target;
  Book& record = book_of(claim.home);
  const std::string& name = *record.entered.insert(record.name_of(target.path)).first;
  Record::Entry entry{.checksum = claim.checksum,
                      .sheet = target.sheet,
                      .source = claim.source.empty() ? "" : record.name_of(claim.source),
                      .steps = steps_of(claim, record)};
  if (auto stored = record.find(name)) {
    const Listing old{&record, std::move(*stored)};
    const bool is_same = old.has(claim.checksum);
    const bool is_taken = is_from_other_input(claim, old);
    if (is_same && is_taken) entry.source = old.entry.source;
    if (is_same || !is_taken) entry.steps.insert(old.entry.steps.begin(), old.entry.steps.end());
    // After a crash, the file may have either of two checksums.
    const auto earlier =
        old.entry.earlier ? checksum_of_file(target.path, *disk_) : old.entry.checksum;
    if (old.has(earlier) && earlier != claim.checksum) {
      record.results[name] = entry;
      entry.earlier = earlier;
    }
  }
  record.set(name, entry);
}

std::set<std::string> Ledger::outputs_of(const Batch& batch) {
  Record& record = book_of(batch.folder);
  OwnSteps own{batch, record, *disk_};
  std::set<std::string> identities;
  for (const auto& [name, line] : record.lines()) {
    const Record::Entry entry = Record::entry_in(line);
    const auto is_made_by = [&](const std::string& step) {
      return own.has(step) || (own.has(batch.job + ':' + step.substr(step.find(':') + 1)) &&
                               disk_->kind(record.path_of(entry.source)) != FileKind::missing);
    };
    if (std::ranges::any_of(entry.steps, is_made_by))
      identities.insert(disk_->identity(record.path_of(name)));
  }
  return identities;
}

bool Ledger::has_changed(const Path& folder) const {
  const auto book = books_.find(disk_->absolute(folder) / "");
  return book != books_.end() && !book->second.entered.empty();
}

const std::vector<std::string_view>& Ledger::Book::maybe_stale(const Batch& batch) {
  const std::string step = '\t' + batch.job + ':';
  const bool prunes = batch.stale != Batch::Stale::count;
  const auto [names, is_new] = candidates.try_emplace({step, prunes});
  if (!is_new) return names->second;
  for (const auto& [name, line] : lines()) {
    if (line.find(step) == std::string_view::npos) continue;
    // A file that is its own step's input is never stale. A build may write thousands of such files
    // one by one, so only a run that prunes looks whether each is still there.
    const bool is_own_input = line.substr(line.rfind(':') + 1) == name;
    if ((prunes || !is_own_input) && !entered.contains(name)) names->second.push_back(name);
  }
  return names->second;
}

std::vector<Path> Ledger::sweep(const Batch& batch) {
  Book& record = book_of(batch.folder);
  const Path folder = disk_->absolute(batch.folder).without_last_slash();
  OwnSteps own{batch, record, *disk_};
  std::vector<Path> stale;
  for (const std::string_view name : record.maybe_stale(batch)) {
    Listing old{&record, *record.find(name)};
    Record::Entry& entry = old.entry;
    if (std::erase_if(entry.steps, [&](const std::string& step) { return own.has(step); }) == 0)
      continue;
    if (!entry.steps.empty()) {
      record.set(name, entry);
      continue;
    }
    const Path path = record.path_of(name);
    const bool is_ours = stays_inside(path, folder, *disk_) && !disk_->is_link(path) &&
                         disk_->kind(path) == FileKind::file &&
                         (is_disposable(path, entry) || old.has(checksum_of_file(path, *disk_)));
    // Scenes that edkit did not write may have come to use a sheet.
    if (is_ours && !entry.sheet) stale.push_back(path);
    if (!is_ours || (batch.stale != Batch::Stale::count && !entry.sheet))
      record.results[std::string{name}].reset();
  }
  return stale;
}

void Ledger::write(Book& book, Unchanged unchanged) {
  std::string text = book.text();
  const bool is_stored = text == book.written.value_or(book.stored_text());
  if (is_stored && (unchanged == Unchanged::keep || book.written)) return;
  const auto draft = disk_->create(book.file());
  draft->write(bytes_of(text));
  draft->close();
  draft->publish(Unchanged::rewrite);
  book.written = std::move(text);
}

void Ledger::write_intentions() {
  for (auto& [folder, book] : books_) {
    if (!book.entered.empty()) write(book, Unchanged::keep);
  }
}

void Ledger::write_results(Unchanged unchanged) {
  for (auto& [folder, book] : books_) {
    for (const auto& [name, entry] : book.results)
      entry ? book.set(name, *entry) : book.erase(name);
    if (!book.entered.empty()) write(book, unchanged);
    // A build may take the record for a step's stamp, which must not be older than its folder.
    if (book.written) disk_->touch(book.file());
  }
}

}  // namespace edkit
