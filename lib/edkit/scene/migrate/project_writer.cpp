#include "edkit/scene/migrate/project_writer.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "edkit/base/text.hpp"
#include "edkit/scene/migrate/left_behind.hpp"
#include "edkit/scene/migrate/neighbours.hpp"
#include "edkit/scene/migrate/relocation.hpp"
#include "edkit/scene/migrate/script_text.hpp"
#include "edkit/scene/script/scanner.hpp"
#include "edkit/scene/script/word_fault.hpp"

namespace edkit::scene {
namespace {

bool has_in_slot(const Tables& tables, const Bitmap& bitmap) {
  return std::ranges::any_of(tables.bitmaps, [&](const Bitmap& each) {
    return each.is_explicit && each.slot == bitmap.slot && each.name == bitmap.name;
  });
}

/// The highest below `end`, which is the last that an edit would fill.
std::optional<int> empty_slot(const Slots& slots, int end) {
  while (--end >= 0) {
    if (slots.at(end) == nullptr) return end;
  }
  return std::nullopt;
}

/// Adds scenes to a project, which may be an empty folder. It follows in `Slots` what a reader will
/// make of the words that it writes.
class ProjectWriter {
 public:
  ProjectWriter(const Path& root, Files& files, Losses& losses)
      : outputs_(&files.outputs()),
        losses_(&losses),
        target_files_(files.aside()),
        images_(target_files_),
        target_(root, images_, {.needs = Needs::nothing}, losses.diagnostics()),
        slots_(target_.slots()) {
    for (const Prefab& prefab : target_.tables().prefabs) define(prefab);
  }

  Project& target() { return target_; }
  bool is_fresh() const { return prefabs_.empty() && target_.tables().bitmaps.empty(); }

  /// Gives a bitmap its slot for all scenes.
  void pin(const Bitmap& bitmap) {
    slots_.place_explicitly(bitmap.name, bitmap.slot, {});
    shared_slot_lines_ += slot_line(bitmap.name, bitmap.slot);
  }

  void add_prefabs(const Scene& scene) {
    for (const Bitmap& bitmap : scene.bitmaps) {
      const Bitmap* old = target_.tables().find_bitmap(bitmap.name);
      if (old != nullptr && old->size != bitmap.size) forget_frames_in(bitmap.name);
    }
    for (const Prefab& prefab : scene.prefabs) {
      if (const Prefab* known = find_prefab(prefab.name)) {
        warn_if_other(*known, prefab, scene);
        continue;
      }
      if (prefabs_.size() == engine::prefabs) {
        throw InputError(scene.locate(prefab.defined_at), "table-full",
                         "the project has no room for prefab '{}': the engine holds {}",
                         prefab.name, engine::prefabs);
      }
      with_room(scene, [&] {
        if (!prefab.bitmap.empty()) slots_.place_sprite(prefab.bitmap, {});
      });
      const Prefab* like = prefab.bitmap.empty() ? nullptr : find_prefab(prefab.like);
      prefab_lines_ += prefab_line(prefab, like, {&scene});
      define(prefab);
      newcomers_.prefabs.push_back(prefab.name);
    }
  }

  /// Comes after the last scene.
  void write_prefabs() {
    check_neighbours(target_, newcomers_, losses_->diagnostics());
    Locator& locator = target_.assets().locator();
    const Asset file = locator.find(layout::prefabs_file);
    const bool has_both = !shared_slot_lines_.empty() && !prefab_lines_.empty();
    const std::string lines = shared_slot_lines_ + (has_both ? "\n" : "") + prefab_lines_;
    if (!file.exists()) {
      outputs_->edit(locator.on_disk(file.path), lines);
    } else if (!lines.empty()) {
      append_to(file.file, lines);
    }
  }

  void write(const Scene& scene, const Destination& script) {
    Slots slots = slots_;
    std::vector<std::string> slot_lines;
    with_room(scene, [&] { slot_lines = place_bitmaps(scene, slots); });

    const SpriteContext context{&scene, empty_slot(slots, engine::bitmap_slots).value_or(-1)};
    std::string objects;
    for (const Object& object : scene.objects) {
      const Prefab& prefab = *find_prefab(object.prefab);
      if (context.empty_slot < 0 && object.bitmap.empty() && !prefab.bitmap.empty()) {
        throw InputError(scene.locate(object), "table-full",
                         "the project has no empty slot for an object without a bitmap");
      }
      objects += object_line(object, prefab, context);
    }

    const std::string list = list_name(scene, script.path);
    const bool is_default = list == scene.name + std::string{layout::list_ending};
    outputs_->write(script.companion(script.path.parent_path() / list), objects);
    outputs_->write(script, scene_text(scene, slot_lines, is_default ? "" : list), Seal::forth);
    newcomers_.scenes.push_back({&scene, script.path});
  }

 private:
  void define(const Prefab& prefab) { prefabs_.emplace(to_lower(prefab.name), prefab); }

  const Prefab* find_prefab(const std::string& name) const {
    const auto found = prefabs_.find(to_lower(name));
    return found == prefabs_.end() ? nullptr : &found->second;
  }

  /// A frame lies elsewhere in a sheet of another width, so no object may rely on its prefab's.
  void forget_frames_in(const std::string& bitmap) {
    for (auto& [name, prefab] : prefabs_) {
      if (prefab.bitmap == bitmap) prefab.rect = {INT32_MIN, INT32_MIN, 0, 0};
    }
  }

  template <class Placing>
  static void with_room(const Scene& scene, Placing placing) {
    try {
      placing();
    } catch (const WordFault& fault) {
      throw InputError(scene.locate(scene.defined_at), fault.diagnostic().id,
                       "the project to be written {}", fault.what());
    }
  }

  void warn_if_other(const Prefab& known, const Prefab& prefab, const Scene& scene) {
    // A numbered prefab shows whatever each scene loads into its slot.
    Fields fields = static_cast<const Fields&>(prefab);
    if (prefab.is_numbered) fields.bitmap = known.bitmap;
    if (fields == known || !told_of_.insert(known.name).second) return;
    Diagnostic& warning = losses_->diagnostics().warning(
        scene.locate(prefab.defined_at), "prefab-differs",
        "the project keeps its own prefab '{}'; the objects state how they differ from it",
        known.name);
    if (known.defined_at) warning.note(known.defined_at, "defined here");
  }

  bool is_shown_by_prefab(const std::string& bitmap) const {
    return std::ranges::any_of(prefabs_,
                               [&](const auto& each) { return each.second.bitmap == bitmap; });
  }

  std::vector<std::string> place_bitmaps(const Scene& scene, Slots& slots) const {
    std::vector<std::string> lines;
    const auto place = [&](const std::string& name, int slot) {
      slots.place_explicitly(name, slot, {});
      lines.push_back(slot_line(name, slot));
    };
    for (const Bitmap& bitmap : scene.bitmaps) {
      if (!bitmap.is_explicit) continue;
      const Slots::Entry* there = slots.at(bitmap.slot);
      if (there != nullptr && there->is_explicit && there->name == bitmap.name) continue;
      if (there != nullptr && there->is_explicit && is_shown_by_prefab(there->name)) {
        losses_->drop(scene.locate(bitmap.image.named_at),
                      "the slot of '{}' has no place in the project, whose prefabs need '{}' in {}",
                      bitmap.name, there->name, bitmap.slot);
      } else {
        place(bitmap.name, bitmap.slot);
      }
    }
    for (const Layer& layer : scene.layers) {
      const auto slot = slots.find(layer.tileset);
      const auto low_slot = empty_slot(slots, engine::tileset_slots);
      if (slot >= engine::tileset_slots && slots.at(*slot)->is_explicit) {
        if (!low_slot) throw WordFault("table-full", "has no room for '{}'", layer.tileset);
        place(layer.tileset, *low_slot);
      }
    }
    for (const Layer& layer : scene.layers) slots.place_tileset(layer.tileset, {});
    for (const Object& object : scene.objects) {
      if (!object.bitmap.empty()) slots.place_sprite(object.bitmap, {});
    }
    return lines;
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
    return name + std::string{layout::list_ending};
  }

  void append_to(const Path& file, std::string_view lines) {
    const Source& source = target_files_.read_source(file);
    if (target_.ends_in_comment()) {
      throw InputError(Location::in_file(source.name()), "overwrite",
                       "cannot add prefabs to this file, whose end '\\\\' makes a comment");
    }
    const std::string_view old = source.text();
    const std::string_view line_end = old.find("\r\n") == std::string_view::npos ? "\n" : "\r\n";
    std::string text = std::string{source.byte_order_mark()}.append(old);
    if (!old.empty() && !old.ends_with('\n')) text += line_end;
    outputs_->edit(file, text + join(split(lines, '\n'), line_end));
  }

  Outputs* outputs_;
  Losses* losses_;
  Files target_files_;
  image::ImageCache images_;
  Project target_;
  Slots slots_;
  /// The project's and the new ones, by name in lower case.
  std::map<std::string, Prefab> prefabs_;
  std::set<std::string> told_of_;
  std::string shared_slot_lines_;
  std::string prefab_lines_;
  Newcomers newcomers_;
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
  ProjectWriter writer{root, files, losses};
  scene.name = scene_word(scene.name);
  relocate(std::array{Arrival{&scene, script}}, writer.target(), files, losses);
  if (writer.is_fresh()) {
    for (const Bitmap& bitmap : scene.bitmaps) {
      // The slot of a numbered prefab may hold another bitmap in the next scene.
      const auto needs_it = [&](const Prefab& prefab) {
        return !prefab.is_numbered && prefab.bitmap == bitmap.name;
      };
      if (bitmap.is_explicit && std::ranges::any_of(scene.prefabs, needs_it)) writer.pin(bitmap);
    }
  }
  writer.add_prefabs(scene);
  writer.write(scene, script);
  writer.write_prefabs();
  tell_what_stays_behind(std::array{&scene}, losses);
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
  std::vector<Scene*> all{&start};
  std::vector<Arrival> arrivals{{&start}};
  for (auto& [scene, folder] : scenes) {
    scene.name = scene_word(scene.name);
    const std::string name = as_file_name(scene.name) + std::string{layout::scene_ending};
    all.push_back(&scene);
    arrivals.push_back({&scene, {root / layout::scene_folder / folder / name, Naming::derived}});
  }
  relocate(arrivals, writer.target(), files, losses);

  if (writer.is_fresh()) {
    for (const Bitmap& bitmap : start.bitmaps) {
      const auto keeps_it = [&](const Scene* scene) { return has_in_slot(*scene, bitmap); };
      if (std::ranges::all_of(all, keeps_it)) writer.pin(bitmap);
    }
  }
  for (const Scene* scene : all) writer.add_prefabs(*scene);
  for (const auto& [scene, script] : std::span{arrivals}.subspan(1)) writer.write(*scene, script);
  writer.write_prefabs();
  tell_what_stays_behind(all, losses);
}

}  // namespace edkit::scene
