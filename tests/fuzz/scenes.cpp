#include <algorithm>
#include <array>

#include "edkit/base/memory_disk.hpp"
#include "edkit/base/text.hpp"
#include "edkit/image/png_writer.hpp"
#include "edkit/scene/compiled/compiled.hpp"
#include "edkit/scene/drawing.hpp"
#include "edkit/scene/iol.hpp"
#include "edkit/scene/migrate/project_writer.hpp"
#include "edkit/scene/reader.hpp"
#include "targets.hpp"

namespace edkit::fuzz {
namespace {

/// A project in `game/` with a sheet, a map and a prefab for inputs to name.
void put_small_project(MemoryDisk& disk) {
  static const Bytes sheet = image::encode_png(image::Image{{64, 32}, {1, 2, 3, 128}});
  disk.put("game/data/bitmaps/a.png", sheet);
  disk.put("game/data/bitmaps/b.png", sheet);
  disk.put("game/data/m.stm", std::string_view{"STMP\1\0\1\0\2\0\0\1", 12});
  disk.put("game/data.f", R"(0 z" data/bitmaps/a.png" load-bitmap  0 prefab: first)");
}

/// Changes a scene, and writes it over the file that it came from.
void write_over_script(MemoryDisk& disk, const scene::Scene& original) {
  if (!scene::is_script(original.file)) return;
  scene::Scene changed = original;
  std::ranges::reverse(changed.objects);
  if (changed.objects.size() > 2) changed.objects.pop_back();
  for (scene::Object& object : changed.objects) object.flip ^= 1;
  if (!changed.layers.empty()) changed.layers.pop_back();
  Files files{disk};
  Diagnostics diagnostics;
  Losses losses{true, diagnostics};
  const Destination script{changed.file};
  diagnostics.attempt([&] { scene::write_scene(std::move(changed), script, files, losses); });
}

/// Reads every scene of `input`, and puts each valid scene through every writer.
void convert_scenes(MemoryDisk& disk, const Path& input) {
  Files files{disk};
  image::ImageCache images{files};
  scene::Reader reader{images, {.allow_missing = true}};
  Diagnostics diagnostics;
  Losses losses{true, diagnostics};
  std::vector<scene::ProjectScene> scenes;
  for (const scene::SceneEntry& entry : reader.find(input, diagnostics)) {
    scenes.push_back({entry.read(diagnostics)});
  }
  if (diagnostics.has_errors()) return;
  for (const auto& [each, folder] : scenes) {
    scene::write_iol(each, scene::IolNumbers::floating, losses);
    scene::write_compiled(each, data::Syntax::json, true, files, losses);
    draw_corner(scene::to_map(each, images, diagnostics));
  }
  if (!scenes.empty()) write_over_script(disk, scenes.front().scene);
  scene::write_project({}, scenes, "new", files, losses);
}

}  // namespace

void fuzz_scene_script(ByteView input) {
  constexpr std::array names{"game/scenes.f", "game/s.obj.f", "game/prefabs.f", "game/p.f"};
  MemoryDisk disk;
  put_small_project(disk);
  const auto parts = split(text_of(input), '\f');
  for (std::size_t i = 0; i < parts.size() && i < names.size(); ++i) disk.put(names[i], parts[i]);
  convert_scenes(disk, "game");
}

void fuzz_iol(ByteView input) {
  MemoryDisk disk;
  put_small_project(disk);
  disk.put("game/scenes.f", "0 scene: s ;scene");
  disk.put("game/data/levels/s.iol", input);
  convert_scenes(disk, "game");
}

void fuzz_compiled_scene(ByteView input) {
  const Path file = text_of(input).starts_with('{') ? "game/data/s.json" : "game/data/s.yaml";
  MemoryDisk disk;
  put_small_project(disk);
  disk.put(file, input);
  convert_scenes(disk, file);
}

}  // namespace edkit::fuzz
