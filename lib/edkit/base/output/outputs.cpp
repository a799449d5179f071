#include "edkit/base/output/outputs.hpp"

#include <algorithm>

namespace edkit {
namespace {

Diagnostic refusal(const Destination& target, Seal seal) {
  // Such an output is never a source itself, so its name is likely to be a slip.
  if (target.naming == Naming::typed && (seal == Seal::none || seal == Seal::png) &&
      target.owner.empty()) {
    return would_replace_source(target.path).diagnostic();
  }
  return {Severity::error, "overwrite", Location::in_file(target.path.string()),
          "this file was edited, or edkit did not write it; write elsewhere, or replace it with "
          "--force"};
}

}  // namespace

InputError would_replace_source(const Path& output) {
  return {{},
          "output-clash",
          "the output '{}' would replace a source file; give it another name",
          output.string()};
}

class Outputs::SealedOutput final : public Output {
 public:
  SealedOutput(Outputs& outputs, Planned& planned)
      : outputs_(&outputs), planned_(&planned), sealer_(planned.seal, *planned.file) {}

  void write(ByteView bytes) override { sealer_.write(bytes); }
  void close() override { outputs_->finish(*planned_, sealer_); }
  void discard() override { outputs_->discard(planned_->target.path); }

 private:
  Outputs* outputs_;
  Planned* planned_;
  Sealer sealer_;
};

Outputs::Planned& Outputs::plan(const Destination& target, Seal seal) {
  const bool is_stream = disk_->kind(target.path) == FileKind::stream;
  // On Windows, a scene called "nul" would vanish without a word.
  if (is_stream && target.naming == Naming::derived) {
    throw InputError({}, "output-clash", "the output '{}' would go to a device or a pipe",
                     target.path.string());
  }
  if (!is_stream) disk_->make_directories(target.path.parent_path());
  // A name like `new/../a.tmx` leads to a file only once its folders exist.
  const std::string identity = is_stream ? "" : disk_->identity(target.path);
  auto file = disk_->create(target.path);

  const std::scoped_lock lock{mutex_};
  const std::size_t number = planned_.size();
  const auto [entry, is_new] = planned_.try_emplace(is_stream ? std::to_string(number) : identity);
  if (!is_new) {
    throw InputError({}, "output-clash", "two outputs would both be named '{}'",
                     target.path.string());
  }
  Planned& output = entry->second;
  output = {.target = target,
            .seal = seal,
            .number = number,
            .file = std::move(file),
            .is_reviewed = is_stream};
  by_path_[target.path] = &output;
  if (!target.owner.empty()) adopt(output, target.owner);
  return output;
}

void Outputs::adopt(Planned& companion, const Path& owner) {
  if (companion.owners.insert(owner).second) families_[owner].companions.push_back(&companion);
}

void Outputs::finish(Planned& output, Sealer& sealer) {
  std::vector<Checksum> vouched;
  std::unique_lock lock{mutex_};
  if (const auto family = families_.find(output.target.path); family != families_.end()) {
    vouched = family->second.checksums;
    for (const Planned* companion : family->second.companions) {
      if (companion->seal == Seal::none && companion->checksum)
        vouched.push_back(*companion->checksum);
    }
  }
  lock.unlock();
  std::ranges::sort(vouched);
  vouched.erase(std::ranges::unique(vouched).begin(), vouched.end());
  const Checksum checksum = sealer.finish(vouched);
  output.file->close();
  lock.lock();
  output.checksum = checksum;
}

std::unique_ptr<Output> Outputs::create(const Destination& target, Seal seal) {
  return std::make_unique<SealedOutput>(*this, plan(target, seal));
}

/// Adds an owner to a companion that has been written with these bytes, if there is one.
bool Outputs::share(const Destination& target, ByteView bytes) {
  const std::scoped_lock lock{mutex_};
  const auto earlier = by_path_.find(target.path);
  if (earlier == by_path_.end() || earlier->second->checksum != checksum_of(bytes)) return false;
  if (!target.owner.empty()) adopt(*earlier->second, target.owner);
  return true;
}

void Outputs::write(const Destination& target, ByteView bytes, Seal seal) {
  if (seal == Seal::beside && disk_->kind(target.path) != FileKind::stream) {
    const Path owner =
        target.path.parent_path() / fmt::format(".{}.edkit", target.path.filename().string());
    write({target.path, target.naming, owner}, bytes);
    write({owner, Naming::companion}, ByteView{}, Seal::yaml);
  } else if (target.naming != Naming::companion || !share(target, bytes)) {
    Planned& planned = plan(target, seal);
    planned.is_source =
        seal == Seal::forth || seal == Seal::assembly || is_source_text(text_of(bytes));
    SealedOutput output{*this, planned};
    output.write(bytes);
    output.close();
  }
}

void Outputs::add_owner(const Destination& target) {
  const std::scoped_lock lock{mutex_};
  if (!target.owner.empty()) adopt(*by_path_.at(target.path), target.owner);
}

void Outputs::edit(const Path& path, std::string_view text) {
  write({path, Naming::companion}, text);
  const std::scoped_lock lock{mutex_};
  by_path_.at(path)->is_reviewed = true;
}

void Outputs::vouch(const Path& owner, Checksum checksum) {
  const std::scoped_lock lock{mutex_};
  families_[owner].checksums.push_back(checksum);
}

bool Outputs::is_vouched_for(const Path& owner, Checksum checksum) const {
  return std::ranges::count(examine(owner, *disk_).companions, checksum) > 0;
}

void Outputs::discard(const Path& path) {
  const std::scoped_lock lock{mutex_};
  drop(path);
}

void Outputs::drop(const Path& path) {
  if (const auto found = by_path_.find(path); found != by_path_.end()) {
    Planned& output = *found->second;
    if (std::exchange(output.is_discarded, true)) return;
    output.file->discard();
    for (const Path& owner : std::exchange(output.owners, {})) drop(owner);
  }
  const auto family = families_.extract(path);
  if (!family) return;
  for (Planned* companion : family.mapped().companions) {
    companion->owners.erase(path);
    if (companion->owners.empty()) drop(companion->target.path);
  }
}

void Outputs::review(const std::string& identity, Planned& output, Diagnostics& diagnostics) {
  const Path& path = output.target.path;
  const auto is_vouched = [&](Checksum checksum) {
    return std::ranges::any_of(output.owners,
                               [&](const Path& owner) { return is_vouched_for(owner, checksum); });
  };
  const Verdict verdict =
      judge({path, output.target.naming, *output.checksum, output.is_source, is_vouched}, *disk_);
  if (is_input_(identity)) {
    if (verdict == Verdict::same) {
      output.file->discard();
    } else {
      diagnostics.error({}, "output-clash",
                        "the output '{}' would replace an input; give it another name",
                        path.string());
    }
  } else if (verdict == Verdict::same || verdict == Verdict::replace) {
    return;
  } else if (forced_) {
    diagnostics.add(Severity::note, Location::in_file(path.string()), "replaced",
                    "--force replaces this file, which was edited or which edkit did not write");
  } else {
    diagnostics.add(refusal(output.target, output.seal));
  }
}

void Outputs::review(Diagnostics& diagnostics) {
  const std::scoped_lock lock{mutex_};
  std::map<Path, const std::string*> in_order;
  for (auto& [identity, output] : planned_) {
    if (std::exchange(output.is_reviewed, true) || output.is_discarded || !output.checksum)
      continue;
    in_order[output.target.path] = &identity;
  }
  // All are judged before any is dropped, so that one run names every file in the way.
  std::vector<Path> refused;
  for (const auto& [path, identity] : in_order) {
    const std::size_t errors = diagnostics.error_count();
    review(*identity, planned_.at(*identity), diagnostics);
    if (diagnostics.error_count() > errors) refused.push_back(path);
  }
  for (const Path& path : refused) drop(path);
}

void Outputs::commit(Unchanged unchanged) {
  Diagnostics found;
  review(found);
  for (const Diagnostic& each : found.all()) {
    if (each.severity == Severity::error) throw InputError{each};
  }
  const std::scoped_lock lock{mutex_};
  families_.clear();
  by_path_.clear();
  planned_.clear();
  disk_->commit(unchanged);
}

std::vector<Path> Outputs::targets() const {
  const std::scoped_lock lock{mutex_};
  std::map<std::size_t, Path> typed;
  std::vector<Path> derived;
  for (const auto& [path, output] : by_path_) {
    if (output->is_discarded || disk_->kind(path) == FileKind::stream) continue;
    if (output->target.naming == Naming::typed) typed[output->number] = path;
    if (output->target.naming == Naming::derived) derived.push_back(path);
  }
  if (typed.empty()) return derived;
  std::vector<Path> in_order;
  in_order.reserve(typed.size());
  for (const auto& [number, path] : typed) in_order.push_back(path);
  return in_order;
}

}  // namespace edkit
