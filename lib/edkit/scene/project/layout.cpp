#include "edkit/scene/project/layout.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "edkit/base/suggestion.hpp"
#include "edkit/base/text.hpp"

namespace edkit::scene {
namespace {

/// Walks up from `folder`, and keeps a relative path relative, since messages show it.
template <class Test>
std::optional<Path> nearest_folder(Path folder, const Files& files, Test is_it) {
  for (Path absolute = files.absolute(folder).without_last_slash();;
       absolute = absolute.parent_path()) {
    if (is_it(absolute)) return folder;
    if (absolute.relative_path().empty()) return std::nullopt;
    folder = (folder / "..").lexically_normal();
  }
}

bool marks_root(std::string_view name) {
  return ends_with_ignoring_case(name, layout::project_ending) ||
         equal_ignoring_case(name, layout::prefabs_file) ||
         equal_ignoring_case(name, layout::scenes_file);
}

}  // namespace

std::string join_paths(std::string_view folder, std::string_view path) {
  std::string whole = fmt::format("{}/{}", folder, path);
  std::ranges::replace(whole, '\\', '/');
  std::vector<std::string_view> parts;
  for (const std::string_view part : split(whole, '/')) {
    if (part == ".." && !parts.empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (!part.empty() && part != ".") {
      parts.push_back(part);
    }
  }
  return join(parts, "/");
}

std::string bitmap_path(std::string_view name) {
  return join_paths(layout::bitmap_folder, name);
}

std::string bitmap_name(std::string_view path) {
  const std::string whole = join_paths("", path);
  std::string_view rest = whole;
  std::string upward;
  for (const std::string_view folder : split(layout::bitmap_folder, '/')) {
    const std::size_t end = rest.find('/');
    if (upward.empty() && end != std::string::npos &&
        equal_ignoring_case(rest.substr(0, end), folder)) {
      rest.remove_prefix(end + 1);
    } else {
      upward += "../";
    }
  }
  return upward.append(rest);
}

std::string bitmap_name_of_file(const Path& file, const Files& files) {
  const std::string whole = files.absolute(file).string();
  const std::string folder = fmt::format("/{}/", layout::bitmap_folder);
  const std::size_t at = whole.rfind(folder);
  return at != std::string::npos ? whole.substr(at + folder.size()) : file.filename().string();
}

std::string default_list_path(std::string_view scene_name) {
  return std::string{scene_name}.append(layout::list_ending);
}

std::string binary_list_path(std::string_view scene_name) {
  return join_paths(layout::level_folder,
                    std::string{scene_name}.append(layout::binary_list_ending));
}

std::optional<std::string> name_before(const Path& file, std::string_view ending) {
  const std::string name = file.filename().string();
  if (!ends_with_ignoring_case(name, ending)) return std::nullopt;
  return name.substr(0, name.size() - ending.size());
}

Path folder_of(const Path& file) {
  return file.parent_path().empty() ? "." : file.parent_path();
}

std::optional<Path> find_marked_root(const Path& folder, const Files& files) {
  return nearest_folder(folder, files, [&](const Path& each) {
    return std::ranges::any_of(files.list(each), marks_root);
  });
}

std::optional<Path> find_data_root(const Path& folder, const Files& files) {
  const auto data = nearest_folder(folder, files, [](const Path& each) {
    return equal_ignoring_case(each.filename().string(), layout::data_folder);
  });
  return data ? std::optional{(*data / "..").lexically_normal()} : std::nullopt;
}

std::string Locator::from_root(const Path& file) const {
  return join_paths("",
                    files_->absolute(file).lexically_relative(files_->absolute(root_)).string());
}

Asset Locator::find(std::string_view path, Span named_at) {
  const std::string wanted = join_paths("", path);
  const std::string found = finder_.respell(wanted, root_).string();
  const FileKind kind = files_->kind(on_disk(found));
  if (kind == FileKind::missing || kind == FileKind::directory) {
    return {.path = wanted, .named_at = named_at};
  }
  return {
      .path = found, .file = on_disk(found), .named_at = named_at, .case_differs = found != wanted};
}

std::string Locator::hint(std::string_view path) {
  if (finder_.is_ambiguous(on_disk(path)))
    return "; several files differ from that name only in case";
  const Path wanted{path};
  return did_you_mean(wanted.filename().string(),
                      files_->list(on_disk(wanted.parent_path().string())));
}

std::vector<std::string> Locator::files_under(std::string_view folder) {
  const Path top = finder_.respell(folder, root_);
  std::vector<std::string> found;
  walk_folder(
      on_disk(top.string()), *files_, [&](const Path& each) { return files_->list(each); },
      [&](const Path& path, FileKind kind) {
        if (kind == FileKind::file) found.push_back((top / path).string());
        return true;
      });
  return found;
}

}  // namespace edkit::scene
