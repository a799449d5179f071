#include "edkit/formats/folder.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "edkit/base/text.hpp"
#include "edkit/formats/table.hpp"
#include "edkit/scene/project/layout.hpp"

namespace edkit::formats {
namespace {

class FolderSearch {
 public:
  FolderSearch(Loader& loader, const Path& folder, Diagnostics& diagnostics)
      : loader_(&loader), files_(&loader.files()), top_(folder), diagnostics_(&diagnostics) {
    scene::Locator tree{folder, *files_};
    for (const std::string& path : tree.files_under("", loader.options().output_folder)) {
      const Path file = tree.on_disk(path);
      const Format* format = format_in_folder(file, *files_);
      if (format == nullptr || (format->role == Role::script && !scene::is_scene_file(file)))
        continue;
      found_[format->role].push_back({file, Path{path}.parent_path(), format});
    }
  }

  std::vector<Entry> run() && {
    if (!found_[Role::script].empty()) entries_ = loader_->scenes_in(top_, *diagnostics_);
    if (entries_.empty()) {
      add_everything();
      add_worlds();
    } else if (loader_->options().maps_in_projects) {
      add_maps(found_[Role::map]);
      add_worlds();
    }
    for (Entry& entry : entries_) entry.searched = top_;
    return std::move(entries_);
  }

 private:
  struct File {
    Path path;
    Path folder;
    const Format* format;
  };

  void add_everything() {
    add_scenes();
    std::vector<File>& layers = found_[Role::layer];
    std::erase_if(layers, [&](const File& layer) { return lies_in_a_project(layer); });
    add_maps(found_[Role::map]);
    const Options& options = loader_->options();
    if (options.sheet || !options.needs_sheet || entries_.empty()) {
      add_maps(layers);
    } else if (!layers.empty()) {
      diagnostics_->warning(
          Location::in_file(layers.front().path.string()), "no-tileset",
          "left out {} in '{}'; to take those too, give --tileset FILE and --tile WxH",
          counted(layers.size(), ".stm file"), top_.string());
    }
    if (!entries_.empty()) return;
    for (const File& file : found_[Role::product]) add(file, file.folder);
  }

  void add_worlds() {
    if (!loader_->options().keep_worlds) return;
    for (const File& file : found_[Role::world]) {
      if (!loader_->options().only_whole_worlds || has_all_maps_of(file)) {
        add(file, file.folder);
      } else {
        diagnostics_->add(
            Severity::note, Location::in_file(file.path.string()), "left-behind",
            "left behind: this world, which is damaged or has maps that the folder lacks");
      }
    }
  }

  bool has_all_maps_of(const File& world) {
    std::set<std::string> found;
    for (const File& map : found_[Role::map]) found.insert(files_->identity(map.path));
    const auto is_found = [&](const PlacedMap& map) {
      return found.contains(files_->identity(map.entry.file));
    };
    bool has_all = false;
    Diagnostics faults;
    faults.attempt([&] {
      const Entry entry = world.format->find(*loader_, world.path, faults).front();
      has_all = std::ranges::all_of(entry.world->maps, is_found);
    });
    return has_all && !faults.has_errors();
  }

  /// Those of the projects further down, each laid out as if its own folder had been given.
  void add_scenes() {
    for (const File& script : found_[Role::script]) {
      const Path root = files_->absolute(loader_->scenes().root_of(script.path));
      const std::string inside =
          scene::join_paths("", root.lexically_relative(files_->absolute(top_)).string());
      const Path folder = inside.starts_with("..") ? script.folder : Path{inside};
      projects_.insert(folder);
      add(script, folder);
    }
  }

  bool lies_in_a_project(const File& file) const {
    for (Path folder = file.folder; !projects_.contains(folder); folder = folder.parent_path()) {
      if (folder.empty()) return false;
    }
    return true;
  }

  /// A game may keep an export beside each map or scene. The scene, or else the map whose ending
  /// comes first in the table, has the plain name, and the others keep their endings.
  void add_maps(std::vector<File> maps) {
    std::ranges::stable_sort(maps, {}, [](const File& file) {
      const auto& endings = file.format->endings;
      const auto is_it = [&](std::string_view ending) { return file.path.ends_with(ending); };
      return std::tuple{file.folder, file.path.stem(),
                        std::ranges::find_if(endings, is_it) - endings.begin()};
    });
    std::set<std::string> scene_names;
    for (const Entry& entry : entries_) {
      if (entry.is_scene()) scene_names.insert(to_lower(entry.full_name()));
    }
    for (const File& file : maps) {
      const std::size_t first = entries_.size();
      add(file, file.folder);
      for (Entry& entry : std::span{entries_}.subspan(first)) {
        const std::string name = entry.full_name();
        if (!map_names_.insert(name).second || scene_names.contains(to_lower(name)))
          entry.name += file.path.extension().string();
      }
    }
  }

  void add(const File& file, const Path& folder) {
    diagnostics_->attempt([&] {
      for (Entry& entry : file.format->find(*loader_, file.path, *diagnostics_)) {
        entry.folder = entry.folder.empty() ? folder : folder / entry.folder;
        entries_.push_back(std::move(entry));
      }
    });
  }

  Loader* loader_;
  Files* files_;
  Path top_;
  Diagnostics* diagnostics_;
  std::map<Role, std::vector<File>> found_;
  std::set<Path> projects_;
  std::set<std::string> map_names_;
  std::vector<Entry> entries_;
};

}  // namespace

std::vector<Entry> search_folder(Loader& loader, const Path& folder, Diagnostics& diagnostics) {
  return FolderSearch{loader, folder, diagnostics}.run();
}

}  // namespace edkit::formats
