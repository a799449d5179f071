#include "edkit/scene/migrate/project_writer.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "edkit/scene/migrate/relocation.hpp"
#include "edkit/scene/migrate/script_editor.hpp"
#include "edkit/scene/migrate/shared_tables.hpp"
#include "edkit/scene/migrate/side_effects.hpp"
#include "edkit/scene/script/scanner.hpp"

namespace edkit::scene {
namespace {

bool has_in_slot(const Tables& tables, const Bitmap& bitmap) {
  return std::ranges::any_of(tables.bitmaps, [&](const Bitmap& each) {
    return each.is_explicit && each.slot == bitmap.slot && each.name == bitmap.name;
  });
}

/// Adds scenes to a project, which may be an empty folder.
class ProjectWriter {
 public:
  ProjectWriter(const Path& root, Files& files, Losses& losses)
      : files_(&files),
        losses_(&losses),
        target_files_(files.aside()),
        images_(target_files_),
        target_(root, images_, {.needs = Needs::nothing}, losses.diagnostics()),
        shared_(target_, losses) {}

  Project& target() { return target_; }
  SharedTables& shared() { return shared_; }
  bool is_fresh() const { return shared_.empty() && authored_.empty(); }

  /// Gives the scenes the names that they will have, and copies their files. One that has no script
  /// only brings its tables.
  void move_in(std::span<const SceneOutput> scenes) {
    for (const auto& [scene, script] : scenes) {
      auto authored = find_authored_script(script.path, scene->name, target_);
      if (!authored) continue;
      for (Prefab& prefab : scene->prefabs) {
        // A prefab that the script defines keeps its name, and so gets no brackets.
        if (target_.tables().find_prefab(prefab.name) == nullptr &&
            authored->parsed.scene->find_prefab(prefab.name) != nullptr) {
          prefab.is_numbered = false;
        }
      }
      authored_.emplace(scene, std::move(*authored));
    }
    relocate(scenes, target_, *files_, *losses_);
  }

  void write(std::span<const SceneOutput> scenes) {
    PendingChanges pending;
    for (const auto& [scene, script] : scenes) {
      const auto authored = authored_.find(scene);
      shared_.add_prefabs(*scene,
                          authored != authored_.end() ? &*authored->second.parsed.scene : nullptr);
      for (const Bitmap& bitmap : scene->bitmaps) {
        if (!bitmap.size.empty()) pending.bitmap_sizes[bitmap_path(bitmap.name)] = bitmap.size;
      }
    }
    const Source added{std::string{layout::prefabs_file}, shared_.added_lines()};
    pending.prefabs = &added;
    std::optional<Project> afterwards;
    if (!authored_.empty()) {
      Diagnostics unwanted;  // its faults are those of `target_`
      afterwards.emplace(target_.assets().locator().root(), images_,
                         ReadOptions{.needs = Needs::nothing}, unwanted, pending);
    }

    std::vector<SceneOutput> written;
    std::vector<const Scene*> converted;
    for (const auto& [scene, script] : scenes) {
      const bool is_edit = authored_.contains(scene);
      // An edited script keeps what a map or a compiled scene has no place for.
      if (!is_edit || is_script(scene->file)) converted.push_back(scene);
      if (script.path.empty()) continue;
      is_edit ? write_edited(*scene, script, *afterwards) : write_anew(*scene, script);
      written.push_back({scene, script});
    }
    check_neighbours(target_, written, shared_.added_prefabs(), losses_->diagnostics());
    shared_.write(files_->outputs());
    report_left_behind(converted, *losses_);
  }

 private:
  void write_anew(const Scene& scene, const Destination& script) {
    Slots slots = shared_.slots();
    const Phrases slot_phrases = shared_.place_bitmaps(scene, slots);
    const SpriteContext context = sprite_context(scene, slots);
    std::string objects;
    for (const Object& object : scene.objects) {
      const Prefab& prefab = *shared_.find_prefab(object.prefab);
      if (context.empty_slot < 0 && object.bitmap.empty() && !prefab.bitmap.empty()) {
        throw InputError(scene.locate(object), "table-full",
                         "the project has no empty slot for an object without a bitmap");
      }
      objects += object_line(object, prefab, context);
    }
    const std::string list = list_name(scene, script.path);
    files_->outputs().write(script.companion(script.path.parent_path() / list), objects);
    files_->outputs().write(script, scene_text(scene, slot_phrases, list));
  }

  void write_edited(const Scene& scene, const Destination& script, Project& afterwards) {
    const std::string new_list = list_name(scene, script.path);
    const ScriptFiles edited =
        edit_script(authored_.at(&scene), scene, new_list, shared_, afterwards);
    const Path list =
        edited.list_file.empty() ? script.path.parent_path() / new_list : edited.list_file;
    files_->outputs().write(script.companion(list), edited.list);
    files_->outputs().write(script, edited.script);
  }

  /// The scene's name, unless another file there has it, and so has that list too.
  std::string list_name(const Scene& scene, const Path& file) {
    std::string name = as_file_name(scene.name);
    Locator& locator = target_.assets().locator();
    const Asset namesake = locator.find(
        join_paths(locator.from_root(folder_of(file)), name + std::string{layout::scene_ending}));
    if (namesake.exists() && namesake.file.filename() != file.filename()) {
      name = as_file_name(name_before(file, layout::scene_ending).value_or(file.stem().string()));
    }
    return default_list_path(name);
  }

  Files* files_;
  Losses* losses_;
  Files target_files_;
  image::ImageCache images_;
  Project target_;
  SharedTables shared_;
  /// The scripts in the way that a person wrote.
  std::map<const Scene*, AuthoredScript> authored_;
};

std::string scene_word(const std::string& name) {
  return as_word(name.empty() ? "scene" : name);
}

/// Any folder may be named `data`, so only one that is laid out as a project's leads upward.
Path root_for_output(const Path& folder, const Files& files) {
  if (const auto marked = find_marked_root(folder, files)) return *marked;
  const auto root = find_data_root(folder, files);
  const bool is_laid_out =
      root && (files.is_directory(*root / layout::bitmap_folder) ||
               Locator{*root, files}.from_root(folder) == layout::scene_folder);
  return is_laid_out ? *root : folder;
}

/// A numbered prefab with no bitmap of its own shows whatever each scene loads into its slot. A
/// named one can only have a bitmap that all scenes agree on.
void adopt_scene_bitmaps(Tables& shared, std::span<const ProjectScene> scenes, Losses& losses) {
  for (Prefab& prefab : shared.prefabs) {
    if (!prefab.is_numbered || !prefab.bitmap.empty()) continue;
    std::map<std::string, const Bitmap*> shown;
    for (const auto& [scene, folder] : scenes) {
      const Prefab* there = scene.find_prefab(prefab.name);
      const Bitmap* bitmap = there != nullptr ? scene.find_bitmap(there->bitmap) : nullptr;
      if (bitmap != nullptr) shown.emplace(bitmap->name, bitmap);
    }
    if (shown.size() > 1) {
      losses.leave_behind(prefab.defined_at,
                          fmt::format("left behind: the bitmap of prefab '{}', which differs from "
                                      "scene to scene; its objects name theirs",
                                      prefab.name));
    } else if (!shown.empty()) {
      const auto& [name, bitmap] = *shown.begin();
      prefab.bitmap = name;
      if (shared.find_bitmap(name) == nullptr) {
        shared.bitmaps.emplace_back(*bitmap).is_explicit = false;
      }
    }
  }
}

}  // namespace

void write_scene(Scene scene, const Destination& script, Files& files, Losses& losses) {
  const Path root = root_for_output(folder_of(script.path), files);
  files.lock(root);
  files.outputs().record_in(root);
  ProjectWriter writer{root, files, losses};
  scene.name = scene_word(scene.name);
  const std::array outputs{SceneOutput{&scene, script}};
  writer.move_in(outputs);
  if (writer.is_fresh()) {
    for (const Bitmap& bitmap : scene.bitmaps) {
      // The slot of a numbered prefab may hold another bitmap in the next scene.
      const auto needs_it = [&](const Prefab& prefab) {
        return !prefab.is_numbered && prefab.bitmap == bitmap.name;
      };
      if (bitmap.is_explicit && std::ranges::any_of(scene.prefabs, needs_it))
        writer.shared().pin(bitmap);
    }
  }
  writer.write(outputs);
}

void write_project(Tables shared, std::span<ProjectScene> scenes, const Path& root, Files& files,
                   Losses& losses) {
  files.lock(root);
  ProjectWriter writer{root, files, losses};
  const Asset old = writer.target().assets().locator().find(layout::scenes_file);
  const auto is_from_there = [&](const ProjectScene& each) {
    return files.identity(each.scene.file) == files.identity(old.file);
  };
  if (old.exists() && std::ranges::any_of(scenes, is_from_there)) {
    throw InputError(Location::in_file(old.file.string()), "overwrite",
                     "the project would have these scenes twice; migrate it into another folder");
  }
  Scene start{std::move(shared)};
  adopt_scene_bitmaps(start, scenes, losses);
  std::vector<SceneOutput> outputs{{&start}};
  for (auto& [scene, folder] : scenes) {
    scene.name = scene_word(scene.name);
    const std::string name = as_file_name(scene.name) + std::string{layout::scene_ending};
    outputs.push_back({&scene, {root / layout::scene_folder / folder / name, Naming::derived}});
  }
  writer.move_in(outputs);

  if (writer.is_fresh()) {
    for (const Bitmap& bitmap : start.bitmaps) {
      const auto keeps_it = [&](const SceneOutput& each) {
        return has_in_slot(*each.scene, bitmap);
      };
      if (std::ranges::all_of(outputs, keeps_it)) writer.shared().pin(bitmap);
    }
  }
  writer.write(outputs);
}

}  // namespace edkit::scene
