#include "edkit/scene/migrate/project_writer.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "edkit/base/text.hpp"
#include "edkit/scene/migrate/script_editor.hpp"

namespace edkit::scene {
namespace {

/// The engine would give such a slot to a prefab's bitmap, unless `prefabs.f` fills it first.
bool is_among_sprites(const Bitmap& bitmap) {
  return bitmap.slot >= engine::tileset_slots;
}

/// The engine has no words for a transform or a custom field.
bool needs_own_words(const Scene& scene) {
  const auto needs_them = [](const Fields& fields) {
    return fields.transform != Transform{} || !fields.custom.empty();
  };
  return std::ranges::any_of(scene.prefabs, needs_them) ||
         std::ranges::any_of(scene.objects, needs_them);
}

/// Versions 0.1.0 and 0.2.0 ended a script with a line of checksums.
std::string without_seal(std::string_view script) {
  std::vector<std::string_view> lines = split(script, '\n');
  std::erase_if(lines, [](std::string_view line) {
    return line.starts_with("\\ edkit replaces this file until edited: ") ||
           line.starts_with("\\ scenec replaces this scene and its list until edited: ");
  });
  return join(lines, "\n");
}

/// Adds scenes to a project, which may be an empty folder.
struct ProjectWriter {
  const Path& root;
  const WriteOptions& options;
  Files& files;
  Losses& losses;
  Files target_files = files.aside();
  image::ImageCache images{target_files};
  ReadOptions reading{.needs = Needs::nothing, .iol_numbers = options.iol_numbers};
  Project target{root, images, reading, losses.diagnostics()};
  SharedTables shared{target, losses, target.slots(), target.tables()};
  /// The scripts in the way that a person wrote.
  std::map<const Scene*, ParsedScript> authored;
  /// The text of each edited script, with the first output that goes there.
  std::map<Path, std::pair<const SceneOutput*, std::string>> waiting;
  bool needs_edkit_f = false;

  /// In a new project, the bitmaps that `is_shared` accepts get their slots in `prefabs.f`.
  template <class IsShared>
  void run(std::vector<SceneOutput>& outputs, IsShared is_shared) {
    move_in(outputs);
    if (outputs.empty()) return;
    if (shared.tables.prefabs.empty() && shared.tables.bitmaps.empty() && authored.empty()) {
      for (const Bitmap& bitmap : outputs.back().scene->bitmaps) {
        if (bitmap.is_explicit && is_shared(bitmap)) shared.pin(bitmap);
      }
    }
    write(outputs);
  }

  /// Gives the scenes the names that they will have, and copies their files. An output with no
  /// script only brings its tables.
  void move_in(std::vector<SceneOutput>& outputs) {
    if (options.prepare != nullptr) options.prepare(outputs, target, files, losses);
    for (SceneOutput& output : outputs) {
      auto found = find_authored_script(output, target);
      if (!found) continue;
      output.is_indexed = found->files.indexed.has_value();
      for (Prefab& prefab : output.scene->prefabs) {
        // A prefab that the script defines keeps its name, and so gets no brackets.
        if (target.tables().find_prefab(prefab.name) == nullptr &&
            found->scene->find_prefab(prefab.name) != nullptr) {
          prefab.is_numbered = prefab.is_class = false;
        }
      }
      authored.emplace(output.scene, std::move(*found));
    }
    rename_for(target, outputs, losses);
    copy_files(target, outputs, files, losses);
  }

  void write(std::span<const SceneOutput> outputs) {
    std::vector<const Scene*> scenes;
    for (const SceneOutput& output : outputs) {
      add_to_tables(output);
      scenes.push_back(output.scene);
    }
    const Source added{std::string{layout::prefabs_file}, shared.added_lines};
    std::optional<Project> afterwards;
    if (!authored.empty()) {
      Diagnostics unwanted;  // `target` has reported the same faults
      afterwards.emplace(root, images, ReadOptions{.needs = Needs::nothing}, unwanted, scenes,
                         &added);
    }

    std::vector<SceneOutput> written;
    std::vector<const Scene*> converted;
    for (const SceneOutput& output : outputs) {
      const bool is_edit = authored.contains(output.scene);
      // An edited script keeps what a map or a compiled scene has no place for.
      if (!is_edit || is_script(output.scene->file)) converted.push_back(output.scene);
      if (output.script.path.empty()) continue;
      is_edit ? edit(output, *afterwards) : write_anew(*output.scene, output.script);
      written.push_back(output);
    }
    for (const auto& [path, script] : waiting)
      put(*script.first, script.first->script, script.second);
    if (written.empty()) return;
    check_neighbours(target, written, shared.added_prefabs, losses.diagnostics());
    if (authored.size() < written.size() || !shared.added_lines.empty())
      shared.write(files.outputs());
    report_left_behind(converted, losses);
    if (!needs_edkit_f || target.locator().find("edkit.f").exists()) return;
    losses.diagnostics().add(
        Severity::note, {}, "own-words",
        "the engine has no words for scale, rotation or custom fields; copy "
        "share/edkit/edkit.f into the project, and include it before the prefabs");
  }

  void add_to_tables(const SceneOutput& output) {
    const Scene& scene = *output.scene;
    const auto found = authored.find(&scene);
    const Scene* old = found != authored.end() ? &*found->second.scene : nullptr;
    if (!output.is_indexed || !old->index) shared.add_prefabs(scene, old);
    needs_edkit_f |=
        !output.is_indexed && needs_own_words(scene) && (old == nullptr || !needs_own_words(*old));
  }

  void write_anew(const Scene& scene, const Destination& script) {
    Wording wording{&scene, shared.slots};
    const Phrases slot_phrases = shared.place_bitmaps(scene, wording.slots);
    std::string objects;
    for (const Object& object : scene.objects) {
      const Prefab& prefab = *shared.tables.find_prefab(object.prefab);
      if (object.bitmap.empty() && !prefab.bitmap.empty() && !wording.slots.last_empty()) {
        throw InputError(scene.locate(object), "table-full",
                         "the project has no empty slot for an object without a bitmap");
      }
      objects += object_line(object, prefab, wording);
    }
    const std::string list = list_name(scene, script.path);
    files.outputs().write(script.companion(script.path.parent_path() / list), objects);
    files.outputs().write(script, scene_text(scene, slot_phrases, list));
  }

  /// Writes the list. The script is `waiting`, since it may hold the next scene too.
  void edit(const SceneOutput& output, Project& afterwards) {
    const auto& [scene, script, is_return, is_indexed] = output;
    ParsedScript& old = authored.at(scene);
    auto& [first, text] = waiting.try_emplace(script.path, &output, old.files.script).first->second;
    old.files.script = text;
    const std::string new_list = list_name(*scene, script.path);
    const ScriptFiles edited = edit_script(old.files, *scene, new_list, shared, afterwards, losses);
    if (!is_return || edited.script != text) text = without_seal(edited.script);
    if (edited.list_file.empty() && edited.list.empty()) return;
    const Path list =
        edited.list_file.empty() ? script.path.parent_path() / new_list : edited.list_file;
    put(output, script.companion(list), edited.list);
  }

  void put(const SceneOutput& output, const Destination& file, std::string_view text) {
    output.is_return ? files.outputs().edit(file, text) : files.outputs().write(file, text);
  }

  /// The list is named after the scene, unless another script in the folder has that name.
  std::string list_name(const Scene& scene, const Path& file) {
    std::string name = as_file_name(scene.name);
    Locator& locator = target.locator();
    const Asset namesake = locator.find(
        join_paths(locator.from_root(folder_of(file)), name + std::string{layout::scene_ending}));
    if (namesake.exists() && namesake.file.filename() != file.filename()) {
      name = as_file_name(name_before(file, layout::scene_ending).value_or(file.stem().string()));
    }
    return default_list_path(name);
  }
};

std::string scene_word(const std::string& name) {
  return as_word(name.empty() ? "scene" : name);
}

/// Any folder may be named `data`. Its parent is the root only if it is laid out as a project.
Path root_for_output(const Path& folder, const Files& files) {
  if (const auto marked = find_marked_root(folder, files)) return *marked;
  const auto root = find_data_root(folder, files);
  const bool is_laid_out =
      root && (files.is_directory(*root / layout::bitmap_folder) ||
               Locator{*root, files}.from_root(folder) == layout::scene_folder);
  return is_laid_out ? *root : folder;
}

/// A numbered prefab with no bitmap of its own shows whatever each scene loads into its slot. A
/// named prefab can only have a bitmap that all scenes agree on.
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

void write_scene(Scene scene, const Destination& script, Files& files, Losses& losses,
                 const WriteOptions& options) {
  const Path root = root_for_output(folder_of(script.path), files);
  files.lock(root);
  files.outputs().record_in(root);
  scene.name = scene_word(scene.name);
  std::vector outputs{SceneOutput{&scene, script}};
  ProjectWriter{root, options, files, losses}.run(outputs, [&](const Bitmap& bitmap) {
    // The slot of a numbered prefab may hold another bitmap in the next scene.
    return is_among_sprites(bitmap) || std::ranges::any_of(scene.prefabs, [&](const Prefab& each) {
             return !each.is_numbered && each.bitmap == bitmap.name;
           });
  });
}

void write_project(Tables shared, std::span<ProjectScene> scenes, const Path& root, Files& files,
                   Losses& losses, const WriteOptions& options) {
  files.lock(root);
  files.outputs().record_in(root);
  const Asset old = Locator{root, files}.find(layout::scenes_file);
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
  ProjectWriter{root, options, files, losses}.run(outputs, [&](const Bitmap& bitmap) {
    const auto has_it_there = [&](const SceneOutput& output) {
      const auto there = std::ranges::find(output.scene->bitmaps, bitmap.slot, &Bitmap::slot);
      return there != output.scene->bitmaps.end() && there->is_explicit &&
             there->name == bitmap.name;
    };
    return std::all_of(outputs.begin() + (is_among_sprites(bitmap) ? 1 : 0), outputs.end(),
                       has_it_there);
  });
}

}  // namespace edkit::scene
