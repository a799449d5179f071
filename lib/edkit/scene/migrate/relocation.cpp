#include "edkit/scene/migrate/relocation.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "edkit/base/text.hpp"
#include "edkit/scene/migrate/copier.hpp"

namespace edkit::scene {
namespace {

/// Gives different things names that differ in more than case. Those that ask for the name that
/// they have are served first.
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

/// As a word, such a name would hide the number.
bool reads_as_number(std::string_view name) {
  return integer_literal(name) || float_literal(name);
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

class Relocation {
 public:
  Relocation(Project& target, Files& files, Losses& losses)
      : target_(&target), losses_(&losses), copier_(target, files, losses) {}

  void ask_for_names(const Scene& scene) {
    for (const Prefab& prefab : scene.prefabs) {
      prefabs_.ask(to_lower(prefab.name), prefab.name, prefab_wish(prefab));
    }
    for (const Bitmap& bitmap : scene.bitmaps) {
      bitmaps_.ask(key_of(bitmap.name, bitmap.image), bitmap.name, bitmap_wish(bitmap));
    }
    for (const Layer& layer : scene.layers) {
      maps_.ask(key_of(layer), layer.map.path, map_wish(layer));
    }
  }

  void settle_names() {
    for (UniqueNames* names : {&prefabs_, &bitmaps_, &maps_}) names->settle();
  }

  void move(Scene& scene, const Destination& script) {
    const Copier::Owner owner = copier_.owner(scene, script);
    std::map<std::string, std::string> bitmap_names;
    for (Bitmap& bitmap : scene.bitmaps) {
      const std::string& name = bitmaps_.name_of(key_of(bitmap.name, bitmap.image));
      bitmap_names[std::exchange(bitmap.name, name)] = name;
      copier_.add_bitmap(bitmap, owner);
    }
    for (Layer& layer : scene.layers) {
      layer.tileset = bitmap_names[layer.tileset];
      layer.map.path = copier_.add_map(layer, maps_.name_of(key_of(layer)), owner);
    }
    for (Prefab& prefab : scene.prefabs) {
      prefab.bitmap = bitmap_names[prefab.bitmap];
      rename(prefab, scene);
      if (!prefab.like.empty()) prefab.like = prefabs_.name_of(to_lower(prefab.like));
    }
    for (Object& object : scene.objects) {
      object.bitmap = bitmap_names[object.bitmap];
      object.prefab = prefabs_.name_of(to_lower(object.prefab));
    }
  }

  void finish() { copier_.finish(); }

 private:
  void rename(Prefab& prefab, const Scene& scene) {
    const std::string old = std::exchange(prefab.name, prefabs_.name_of(to_lower(prefab.name)));
    // Brackets and letter case are only spelling, and a game's code finds the prefab all the same.
    const bool is_same =
        equal_ignoring_case(prefab.name, old) || equal_ignoring_case(prefab.name, '[' + old + ']');
    if (is_same || !renamed_.insert(old).second) return;
    losses_->diagnostics().warning(scene.locate(prefab.defined_at), "renamed",
                                   "'{}' becomes the prefab '{}', since {}", old, prefab.name,
                                   as_word(old) != old
                                       ? "a script cannot spell white space in a name"
                                       : "another has its name");
  }

  /// Layers that left a project as one file come back as one, whatever was painted on them.
  std::string key_of(const Layer& layer) {
    if (!layer.exported) return key_of(layer.map.path, layer.map);
    const bool is_there = copier_.existing(layer.map.path).exists();
    return fmt::format("{}\n\n{}", to_lower(layer.map.path), is_there ? 0 : *layer.exported);
  }

  /// Scenes from several sources may use one name for different files.
  static std::string key_of(const std::string& name, const Asset& asset) {
    if (!asset.contents) return to_lower(name) + '\n' + asset.file.lexically_normal().string();
    return fmt::format("{}\n{}", to_lower(name),
                       std::hash<std::string_view>{}(text_of(*asset.contents)));
  }

  UniqueNames::Wish prefab_wish(const Prefab& prefab) const {
    const std::string name = as_word(prefab.name);
    if (const Prefab* known = target_->tables().find_prefab(name)) return {known->name};
    const bool has_brackets = name.size() > 1 && name.starts_with('[') && name.ends_with(']');
    if (!has_brackets && !prefab.is_numbered && !reads_as_number(name) && !name.empty())
      return {name};
    const std::string stem = has_brackets ? name.substr(0, name.size() - 1) : '[' + name;
    const Prefab* known = target_->tables().find_prefab(stem + ']');
    return known != nullptr ? UniqueNames::Wish{known->name} : UniqueNames::Wish{stem, "]"};
  }

  UniqueNames::Wish bitmap_wish(const Bitmap& bitmap) {
    std::string name = bitmap_name(bitmap_path(bitmap.name));
    if (name != as_word(name) || !copier_.is_in_place(bitmap.image, bitmap_path(name))) {
      name = as_word(downward(name));
    }
    const Bitmap* known = target_->tables().find_bitmap(name);
    return file_wish(known != nullptr ? known->name : name + (reads_as_number(name) ? "_" : ""));
  }

  UniqueNames::Wish map_wish(const Layer& layer) {
    const Asset& map = layer.map;
    std::string path = downward(map.path);
    const bool comes_back = layer.exported && copier_.existing(path).exists();
    const bool suits =
        path == map.path && (path.starts_with(std::string{layout::data_folder} + '/') ||
                             comes_back || copier_.is_in_place(map, path));
    if (!suits) path = join_paths(layout::level_folder, Path{path}.filename().string());
    // Under another ending, a map could pass for a script.
    if (!ends_with_ignoring_case(path, ".stm") && !copier_.is_in_place(map, path)) path += ".stm";
    return file_wish(path);
  }

  Project* target_;
  Losses* losses_;
  UniqueNames prefabs_;
  UniqueNames bitmaps_;
  UniqueNames maps_;
  Copier copier_;
  std::set<std::string> renamed_;
};

}  // namespace

void relocate(std::span<const SceneOutput> scenes, Project& target, Files& files, Losses& losses) {
  Relocation relocation{target, files, losses};
  for (const auto& [scene, script] : scenes) {
    give_every_object_a_prefab(*scene);
    relocation.ask_for_names(*scene);
  }
  relocation.settle_names();
  for (const auto& [scene, script] : scenes) relocation.move(*scene, script);
  relocation.finish();
}

}  // namespace edkit::scene
