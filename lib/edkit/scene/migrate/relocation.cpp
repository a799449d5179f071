#include "edkit/scene/migrate/relocation.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "edkit/base/text.hpp"
#include "edkit/map/attributes.hpp"
#include "edkit/scene/assets.hpp"

namespace edkit::scene {
namespace {

/// Gives different things names that differ in more than case. Those that ask for the name that
/// they have are served first.
class NameBook {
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

std::string as_word(std::string text) {
  std::ranges::replace_if(text, is_separator, '-');
  return text;
}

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

NameBook::Wish file_wish(const std::string& path) {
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
  Relocation(Project& target, SourceWriter& out, Losses& losses)
      : target_(&target), out_(&out), losses_(&losses) {}

  void ask_for_names(const Scene& scene) {
    for (const Prefab& prefab : scene.prefabs) {
      prefabs_.ask(to_lower(prefab.name), prefab.name, prefab_wish(prefab));
    }
    for (const Bitmap& bitmap : scene.bitmaps) {
      bitmaps_.ask(key_of(bitmap.name, bitmap.image), bitmap.name, bitmap_wish(bitmap));
    }
    for (const Layer& layer : scene.layers) {
      maps_.ask(key_of(layer.map.path, layer.map), layer.map.path, map_wish(layer.map));
    }
  }

  void settle_names() {
    for (NameBook* book : {&prefabs_, &bitmaps_, &maps_}) book->settle();
  }

  void move(Scene& scene) {
    scene.name = as_word(scene.name.empty() ? "scene" : scene.name);
    std::map<std::string, std::string> bitmap_names;
    for (Bitmap& bitmap : scene.bitmaps) {
      const std::string& name = bitmaps_.name_of(key_of(bitmap.name, bitmap.image));
      bitmap_names[std::exchange(bitmap.name, name)] = name;
      copy_bitmap(bitmap, scene);
    }
    for (Layer& layer : scene.layers) {
      layer.tileset = bitmap_names[layer.tileset];
      layer.map.path = copy_map(layer.map, maps_.name_of(key_of(layer.map.path, layer.map)));
    }
    for (Prefab& prefab : scene.prefabs) {
      prefab.bitmap = bitmap_names[prefab.bitmap];
      prefab.name = prefabs_.name_of(to_lower(prefab.name));
      if (!prefab.like.empty()) prefab.like = prefabs_.name_of(to_lower(prefab.like));
    }
    for (Object& object : scene.objects) {
      object.bitmap = bitmap_names[object.bitmap];
      object.prefab = prefabs_.name_of(to_lower(object.prefab));
    }
  }

 private:
  Files& files() const { return out_->files(); }
  Files& target_files() const { return target_->assets().files(); }

  /// Scenes from several sources may use one name for different files.
  static std::string key_of(const std::string& name, const Asset& asset) {
    if (!asset.contents) return to_lower(name) + '\n' + asset.file.lexically_normal().string();
    return fmt::format("{}\n{}", to_lower(name),
                       std::hash<std::string_view>{}(text_of(*asset.contents)));
  }

  /// The target's file at `path`, in the spelling that it has there.
  const Asset& existing(const std::string& path) {
    const auto [known, is_new] = existing_.try_emplace(path);
    if (is_new) known->second = target_->assets().locator().find(path);
    return known->second;
  }

  bool is_in_place(const Asset& asset, const std::string& path) {
    const Asset& there = existing(path);
    return !asset.file.empty() && there.exists() &&
           files().identity(asset.file) == files().identity(there.file);
  }

  NameBook::Wish prefab_wish(const Prefab& prefab) const {
    const std::string name = as_word(prefab.name);
    if (const Prefab* known = target_->tables().find_prefab(name)) return {known->name};
    const bool has_brackets = name.size() > 1 && name.starts_with('[') && name.ends_with(']');
    if (!has_brackets && !prefab.is_numbered && !reads_as_number(name) && !name.empty())
      return {name};
    const std::string stem = has_brackets ? name.substr(0, name.size() - 1) : '[' + name;
    const Prefab* known = target_->tables().find_prefab(stem + ']');
    return known != nullptr ? NameBook::Wish{known->name} : NameBook::Wish{stem, "]"};
  }

  NameBook::Wish bitmap_wish(const Bitmap& bitmap) {
    std::string name = bitmap_name(bitmap_path(bitmap.name));
    if (name != as_word(name) || !is_in_place(bitmap.image, bitmap_path(name))) {
      name = as_word(downward(name));
    }
    const Bitmap* known = target_->tables().find_bitmap(name);
    return file_wish(known != nullptr ? known->name : name + (reads_as_number(name) ? "_" : ""));
  }

  NameBook::Wish map_wish(const Asset& map) {
    std::string path = downward(map.path);
    const bool suits =
        path == map.path &&
        (path.starts_with(std::string{layout::data_folder} + '/') || is_in_place(map, path));
    if (!suits) path = join_paths(layout::level_folder, Path{path}.filename().string());
    // Under another ending, a map could pass for a script.
    if (!name_before(path, ".stm") && !is_in_place(map, path)) path += ".stm";
    return file_wish(path);
  }

  void write(const std::string& path, ByteView bytes) {
    const Asset& there = existing(path);
    out_->write(there.exists() ? there.file : target_->assets().locator().on_disk(path), bytes,
                losses_->diagnostics());
  }

  void copy_bitmap(const Bitmap& bitmap, const Scene& scene) {
    const std::string path = bitmap_path(bitmap.name);
    if (copied_.insert(path).second && !is_in_place(bitmap.image, path)) {
      write(path, read_asset(bitmap.image, files()));
    }
    const std::string table = map::attributes_path(path).string();
    const auto [known, is_new] = attributes_.try_emplace(table, bitmap.attributes);
    if (!is_new && known->second == bitmap.attributes) return;
    if (is_new && read_attributes(existing(table), target_files()) == bitmap.attributes) return;
    if (bitmap.attributes.size() > engine::tile_attributes) {
      losses_->drop(scene.locate(bitmap.image.named_at),
                    "the attributes of tiles from {} on in '{}' have no place in a .tad file",
                    engine::tile_attributes, bitmap.name);
    }
    Bytes bytes;
    for (const std::uint32_t word : bitmap.attributes) append_le32(bytes, word);
    bytes.resize(engine::tile_attributes * sizeof(std::uint32_t));
    write(table, bytes);
  }

  /// Returns the path as the target spells it.
  std::string copy_map(const Asset& map, const std::string& path) {
    const Asset& there = existing(path);
    if (copied_.insert(path).second && !is_in_place(map, path)) {
      // A made map is no news if it only lacks the bytes that the engine ignores.
      if (!map.contents || !have_same_cells(map, there, target_files()))
        write(path, read_asset(map, files()));
    }
    return there.path;
  }

  Project* target_;
  SourceWriter* out_;
  Losses* losses_;
  NameBook prefabs_;
  NameBook bitmaps_;
  NameBook maps_;
  std::map<std::string, Asset> existing_;
  std::set<std::string> copied_;
  std::map<std::string, TileAttributes> attributes_;
};

}  // namespace

void relocate(std::span<Scene* const> scenes, Project& target, SourceWriter& out, Losses& losses) {
  Relocation relocation{target, out, losses};
  for (Scene* scene : scenes) {
    give_every_object_a_prefab(*scene);
    relocation.ask_for_names(*scene);
  }
  relocation.settle_names();
  for (Scene* scene : scenes) relocation.move(*scene);
}

}  // namespace edkit::scene
