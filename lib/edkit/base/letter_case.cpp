#include "edkit/base/letter_case.hpp"

#include <algorithm>
#include <iterator>

#include "edkit/base/system/calls.hpp"
#include "edkit/base/text.hpp"

namespace edkit {

Path CaseFinder::respell(const Path& path, const Path& base) {
  Path found;
  for (const Path& part : path.parts()) {
    const Path folder = found.empty() ? base : base / found;
    const auto [first, last] = listing(folder).equal_range(to_lower(part.string()));
    found = found / (std::distance(first, last) == 1 ? Path{first->second} : part);
  }
  return found;
}

std::optional<Path> CaseFinder::other_spelling(const Path& path, const Path& from) {
  if (!os::ignores_case() && files_->kind(path) != FileKind::missing) return std::nullopt;
  // The folders that lead to `from` are as the user typed them, which is no fault of that file.
  const std::vector<Path> parts = path.parts();
  const std::vector<Path> typed = from.lexically_normal().parent_path().parts();
  const auto own = std::ranges::mismatch(parts, typed).in1;
  Path found;
  for (auto part = parts.begin(); part != parts.end(); ++part)
    found = found / (part < own ? *part : respell(*part, found));
  if (found == path || files_->kind(found) == FileKind::missing) return std::nullopt;
  return found;
}

bool CaseFinder::is_ambiguous(const Path& path) {
  return listing(path.parent_path()).count(to_lower(path.filename().string())) > 1;
}

const CaseFinder::Listing& CaseFinder::listing(const Path& folder) {
  const std::scoped_lock lock{mutex_};
  const auto [entry, is_new] = listings_.try_emplace(folder.string());
  if (is_new) {
    for (const std::string& name : files_->list(folder))
      entry->second.emplace(to_lower(name), name);
  }
  return entry->second;
}

Diagnostic case_mismatch(Span named_at, std::string_view on_disk) {
  Diagnostic found{
      Severity::warning, "case-mismatch", named_at,
      fmt::format("the file is '{}', so this name works only where letter case is ignored",
                  on_disk)};
  // The text may have quotes and escaped slashes, and may lead from another folder than `on_disk`
  // does. So the two paths are paired name by name, from their ends.
  std::vector<std::string_view> names = split(on_disk, '/');
  for (std::string_view rest = named_at.text(); !rest.empty() && !names.empty();) {
    const std::string_view name = rest.substr(rest.find_last_of(R"(/\")") + 1);
    rest.remove_suffix(std::min(name.size() + 1, rest.size()));
    if (name.empty() || name == ".") continue;
    if (name != names.back() && equal_ignoring_case(name, names.back()))
      found.repair.emplace_back(named_at.source->span_of(name), std::string{names.back()});
    names.pop_back();
  }
  return found;
}

}  // namespace edkit
