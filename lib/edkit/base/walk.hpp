#pragma once

#include <deque>
#include <set>
#include <string>

#include "edkit/base/files.hpp"

namespace edkit {

/// `folder / name`, but without a leading "./". A bare "-" would mean standard input.
inline Path path_in(const Path& folder, const Path& name) {
  return folder == "." && !name.empty() && name != "-" ? name : folder / name;
}

/// Calls `visit(path from top, kind)` for all that is not hidden under `top`, level by level.
/// `visit` returns whether to enter a directory, and `list(directory)` gives the names in one.
template <class List, class Visit>
void walk_folder(const Path& top, const Files& files, List list, Visit visit) {
  std::set<std::string> visited;  // links can form a cycle
  for (std::deque<Path> folders{Path{}}; !folders.empty(); folders.pop_front()) {
    const Path directory = folders.front().empty() ? top : path_in(top, folders.front());
    if (!visited.insert(files.identity(directory)).second) continue;
    for (const std::string& name : list(directory)) {
      if (name.starts_with('.')) continue;
      Path path = folders.front() / name;
      const FileKind kind = files.kind(path_in(top, path));
      if (visit(path, kind) && kind == FileKind::directory) folders.push_back(std::move(path));
    }
  }
}

}  // namespace edkit
