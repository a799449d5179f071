#include "edkit/scene/migrate/relocation.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <set>

#include "edkit/base/text.hpp"
#include "edkit/image/decode.hpp"
#include "edkit/map/stm.hpp"
#include "edkit/scene/assets.hpp"

namespace edkit::scene {
namespace {

/// Gives different things names that differ in more than case. A thing that keeps its name is
/// served first.
class UniqueNames {
 public:
  /// A number goes between the parts if the name is taken.
  struct Wish {
    std::string stem;
    std::string ending;
  };

  void ask(const std::string& thing, const std::string& old_name, Wish wish) {
    if (!names_.emplace(thing, "").second) return;
    (wish.stem + wish.ending == old_name ? keeping_ : changing_)
        .emplace_back(thing, std::move(wish));
  }

  void settle() {
    std::map<std::string, int> claims;
    for (const auto* wishes : {&keeping_, &changing_}) {
      for (const auto& [thing, wish] : *wishes) {
        std::string name = wish.stem + wish.ending;
        int& earlier = claims[to_lower(name)];
        while (!taken_.insert(to_lower(name)).second) {
          name = fmt::format("{}-{}{}", wish.stem, ++earlier + 1, wish.ending);
        }
        names_[thing] = std::move(name);
      }
    }
  }

  const std::string& name_of(const std::string& thing) const { return names_.at(thing); }

 private:
  std::map<std::string, std::string> names_;
  std::vector<std::pair<std::string, Wish>> keeping_;
  std::vector<std::pair<std::string, Wish>> changing_;
  std::set<std::string> taken_;
};

/// Whether defining this name would hide a number or a word that scripts use.
bool hides_a_word(const std::string& name) {
  constexpr std::array forth_words{"[if]", "[else]",    "[then]",    "[char]",
                                   "[']",  "[compile]", "[defined]", "[undefined]"};
  const std::string word = to_lower(name);
  return integer_literal(word) || float_literal(word) || find_word(word) != nullptr ||
         std::ranges::count(forth_words, word) > 0;
}

/// The parts of `path` that lead downward, each fit for a file's name.
std::string downward(std::string_view path) {
  std::vector<std::string> parts;
  const std::string normal = join_paths("", path);
  for (const std::string_view part : split(normal, '/')) {
    if (part != "..") parts.push_back(as_file_name(part));
  }
  return parts.empty() ? as_file_name("") : join(parts, "/");
}

UniqueNames::Wish file_wish(const std::string& path) {
  const std::string ending = Path{path}.extension().string();
  return {path.substr(0, path.size() - ending.size()), ending};
}

void give_every_object_a_prefab(Scene& scene) {
  std::set<std::string> defined;
  for (const Prefab& prefab : scene.prefabs) defined.insert(prefab.name);
  for (Object& object : scene.objects) {
    if (object.prefab.empty()) {
      object.prefab =
          object.stored ? fmt::format("[prefab-{}]", object.stored->prefab_number) : "[object]";
    }
    if (defined.insert(object.prefab).second) scene.prefabs.emplace_back().name = object.prefab;
  }
}

class Renaming {
 public:
  Renaming(Project& target, Losses& losses) : target_(&target), losses_(&losses) {}

  void ask_for_names(const SceneOutput& output) {
    // The files that an edited script names already must keep their names.
    const bool keeps_names = output.is_return || output.is_indexed;
    for (const Prefab& prefab : output.scene->prefabs) {
      prefabs_.ask(to_lower(prefab.name), prefab.name, prefab_wish(prefab));
    }
    for (const Bitmap& bitmap : output.scene->bitmaps) {
      bitmaps_.ask(key_of(bitmap.name, bitmap.image), bitmap.name,
                   bitmap_wish(bitmap, keeps_names));
    }
    for (const Layer& layer : output.scene->layers) {
      maps_.ask(key_of(layer.map.path, layer.map), layer.map.path,
                map_wish(layer.map, keeps_names));
    }
  }

  void settle_names() {
    for (UniqueNames* names : {&prefabs_, &bitmaps_, &maps_}) names->settle();
  }

  void rename(Scene& scene) {
    std::map<std::string, std::string> bitmap_names;
    for (Bitmap& bitmap : scene.bitmaps) {
      const std::string& name = bitmaps_.name_of(key_of(bitmap.name, bitmap.image));
      bitmap_names[std::exchange(bitmap.name, name)] = name;
    }
    for (Layer& layer : scene.layers) {
      layer.tileset = bitmap_names[layer.tileset];
      const std::string& path = maps_.name_of(key_of(layer.map.path, layer.map));
      layer.map.path = target_->assets().locator().find(path).path;
    }
    for (Prefab& prefab : scene.prefabs) {
      prefab.bitmap = bitmap_names[prefab.bitmap];
      rename(prefab, scene);
      if (!prefab.like.empty()) prefab.like = prefabs_.name_of(to_lower(prefab.like));
    }
    for (Object& object : scene.objects) {
      object.bitmap = bitmap_names[object.bitmap];
      if (!object.prefab.empty()) object.prefab = prefabs_.name_of(to_lower(object.prefab));
    }
  }

 private:
  void rename(Prefab& prefab, const Scene& scene) {
    const std::string old = std::exchange(prefab.name, prefabs_.name_of(to_lower(prefab.name)));
    // Brackets and letter case are only spelling, and a game's code finds the prefab all the same.
    if (equal_ignoring_case(in_brackets(prefab.name), in_brackets(old))) return;
    if (!renamed_.insert(old).second) return;
    losses_->diagnostics().warning(
        scene.locate(prefab.defined_at), "renamed", "'{}' becomes the prefab '{}', since {}", old,
        prefab.name,
        as_word(old) != old ? "a script cannot spell white space in a name" : "the name is taken");
  }

  /// Scenes from several sources may use one name for different files.
  static std::string key_of(const std::string& name, const Asset& asset) {
    if (!asset.contents) return to_lower(name) + '\n' + asset.file.lexically_normal().string();
    return fmt::format("{}\n{}", to_lower(name),
                       std::hash<std::string_view>{}(text_of(*asset.contents)));
  }

  UniqueNames::Wish prefab_wish(const Prefab& prefab) const {
    std::string name = as_word(prefab.name);
    const Tables& tables = target_->tables();
    if (const Prefab* known = tables.find_prefab(name)) return {known->name};
    if (prefab.is_numbered || prefab.is_class || hides_a_word(name) || name.empty()) {
      name = in_brackets(name);
      if (hides_a_word(name)) name.insert(name.size() - 1, "_");
      if (const Prefab* known = tables.find_prefab_like(name)) return {known->name};
    }
    if (name != in_brackets(name)) return {name};
    return {name.substr(0, name.size() - 1), "]"};
  }

  UniqueNames::Wish bitmap_wish(const Bitmap& bitmap, bool keeps_name) const {
    std::string name = bitmap_name(bitmap_path(bitmap.name));
    const bool in_place = is_in_place(bitmap.image, bitmap_path(name), *target_);
    if (keeps_name && (in_place || !bitmap.image.exists())) return file_wish(bitmap.name);
    if (!in_place || name != as_word(name) || name.find('"') != std::string::npos) {
      name = as_word(downward(name));
    }
    const Bitmap* known = target_->tables().find_bitmap(name);
    return file_wish(known != nullptr ? known->name : name + (hides_a_word(name) ? "_" : ""));
  }

  UniqueNames::Wish map_wish(const Asset& map, bool keeps_name) const {
    std::string path = downward(map.path);
    const bool in_place = is_in_place(map, map.path, *target_);
    if ((in_place && (keeps_name || path == map.path)) || !map.exists()) return file_wish(map.path);
    const bool suits = keeps_name || path.starts_with(std::string{layout::data_folder} + '/');
    if (path != map.path || !suits)
      path = join_paths(layout::level_folder, Path{path}.filename().string());
    // Under another ending, a map could pass for a script.
    return file_wish(ends_with_ignoring_case(path, ".stm") ? path : path + ".stm");
  }

  Project* target_;
  Losses* losses_;
  UniqueNames prefabs_;
  UniqueNames bitmaps_;
  UniqueNames maps_;
  std::set<std::string> renamed_;
};

class Copier {
 public:
  Copier(Project& target, Files& files, Losses& losses)
      : target_(&target), files_(&files), losses_(&losses) {}

  void add(const SceneOutput& output) {
    for (const Bitmap& bitmap : output.scene->bitmaps) {
      copy(bitmap.image, bitmap_path(bitmap.name), output);
      add_attributes(bitmap, output);
    }
    for (const Layer& layer : output.scene->layers) {
      // A file that has the same cells keeps the bytes that the engine ignores.
      Asset map = layer.map;
      const Asset there = target_->assets().locator().find(map.path);
      Files& target_files = target_->assets().files();
      if (map.contents && there.exists() && have_same_cells(map, there, target_files)) {
        map.contents = std::make_shared<const Bytes>(read_asset(there, target_files));
      }
      copy(map, map.path, output);
    }
  }

 private:
  Destination destination(const std::string& path, const SceneOutput& output) const {
    Locator& locator = target_->assets().locator();
    return output.script.companion(locator.on_disk(locator.find(path).path));
  }

  /// An asset that has both a file and contents is that file as a return has changed it.
  void copy(const Asset& asset, const std::string& path, const SceneOutput& output) {
    const bool in_place = is_in_place(asset, path, *target_);
    if (!asset.contents && (in_place || (output.is_return && !asset.exists()))) return;
    Destination target = destination(path, output);
    target.source = in_place ? Path{} : asset.file;
    if (image::has_image_ending(path)) target.sheet = "";
    if (!copied_.insert(path).second) {
      files_->outputs().add_owner(target);
    } else if (in_place) {
      files_->outputs().edit(target, text_of(*asset.contents));
    } else {
      files_->outputs().write(target, read_asset(asset, *files_));
    }
  }

  void add_attributes(const Bitmap& bitmap, const SceneOutput& output) {
    const std::string sheet = bitmap_path(bitmap.name);
    const Destination target = destination(map::attributes_path(sheet).string(), output);
    const bool in_place = is_in_place(bitmap.image, sheet, *target_);
    const bool is_same = bitmap.attributes == target_->assets().attributes(sheet);
    if (is_same && (in_place || bitmap.attributes.empty())) return;
    if (bitmap.attributes.size() > engine::tile_attributes) {
      losses_->drop(output.scene->locate(bitmap.image.named_at),
                    "the attributes of tiles from {} on in '{}' have no place in a .tad file",
                    engine::tile_attributes, bitmap.name);
    }
    Bytes table;
    for (const std::uint32_t word : bitmap.attributes) append_le32(table, word);
    table.resize(engine::tile_attributes * sizeof(std::uint32_t));
    if (is_same) table = target_->assets().files().read(target.path);
    if (output.is_return && in_place) {
      files_->outputs().edit(target, text_of(table));
    } else {
      files_->outputs().write(target, table);
    }
  }

  Project* target_;
  Files* files_;
  Losses* losses_;
  std::set<std::string> copied_;
};

}  // namespace

bool is_in_place(const Asset& asset, const std::string& path, Project& project) {
  if (asset.file.empty()) return false;
  const Asset there = project.assets().locator().find(path);
  const Files& files = project.assets().files();
  return there.exists() && files.identity(asset.file) == files.identity(there.file);
}

void rename_for(Project& target, std::span<const SceneOutput> scenes, Losses& losses) {
  Renaming renaming{target, losses};
  for (const SceneOutput& output : scenes) {
    if (!output.is_indexed) give_every_object_a_prefab(*output.scene);
    renaming.ask_for_names(output);
  }
  renaming.settle_names();
  for (const SceneOutput& output : scenes) renaming.rename(*output.scene);
}

void copy_files(Project& target, std::span<const SceneOutput> scenes, Files& files,
                Losses& losses) {
  Copier copier{target, files, losses};
  for (const SceneOutput& output : scenes) copier.add(output);
}

}  // namespace edkit::scene
