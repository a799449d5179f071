#pragma once

#include <fmt/core.h>

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/base/memory_disk.hpp"
#include "edkit/base/text.hpp"
#include "edkit/image/png_writer.hpp"
#include "edkit/scene/migrate/project_writer.hpp"
#include "edkit/scene/reader.hpp"

namespace edkit::scene {

/// A project in `game/`, with the sheets a.png, b.png and c.png of 64 x 32 and the map data/m.stm.
class Game {
 public:
  Game() {
    for (const char* name : {"a.png", "b.png", "c.png"})
      put_sheet(fmt::format("data/bitmaps/{}", name));
    put("data/m.stm", {"STMP\2\0\1\0\1\0\0\0\2\0\0\1", 16});
    put("prefabs.f", "prefab: [p] sprite: a.png 16 16 0\n");
  }

  void put(const Path& path, std::string_view contents) { disk.put("game" / path, contents); }
  void put_sheet(const Path& path, image::Size size = {64, 32}) {
    disk.put("game" / path, image::encode_png(image::Image{size}));
  }
  std::string text(const Path& path) const { return disk.get(path).value_or("(no file)"); }

  /// Each call is a run of its own, which sees the disk as it is now.
  Scene read(const Path& input, const std::optional<std::string>& name = {}) {
    diagnostics = {};
    image::ImageCache images{runs_.emplace_back(disk)};
    try {
      return Reader{images, options}.read(input, name, diagnostics);
    } catch (const InputError& error) {
      diagnostics.add(error.diagnostic());
      return {};
    }
  }

  /// Reads `script` as the file of scene `s`.
  Scene read_script(std::string_view script) {
    put("s.scn.f", script);
    return read("game/s.scn.f");
  }
  Scene read_scene(std::string_view body) {
    return read_script(fmt::format("scene: s {}\n;scene\n", body));
  }
  Scene read_list(std::string_view list) {
    put("s.obj.f", list);
    return read_scene("");
  }

  /// Writes a scene as a script, and commits it if there is no error.
  void write(const Scene& scene, const Path& file, bool force = false) {
    diagnostics = {};
    Files files{disk, {.force = force}};
    Losses losses{false, diagnostics};
    write_scene(scene, {file}, files, losses);
    files.outputs().review(diagnostics);
    if (!diagnostics.has_errors()) files.outputs().commit();
  }

  /// The ids of the last run's errors and warnings.
  std::string faults() const {
    std::vector<std::string> ids;
    for (const Diagnostic& each : diagnostics.all()) {
      if (each.severity != Severity::note) ids.push_back(each.id);
    }
    return join(ids, " ");
  }

  MemoryDisk disk;
  ReadOptions options;
  Diagnostics diagnostics;

 private:
  /// They own the sources that the scenes point into.
  std::deque<Files> runs_;
};

/// Like "0:a.png 7:b.png!", where the mark means explicit.
inline std::string slots_of(const Tables& tables) {
  std::vector<std::string> slots;
  slots.reserve(tables.bitmaps.size());
  for (const Bitmap& each : tables.bitmaps) {
    slots.push_back(fmt::format("{}:{}{}", each.slot, each.name, each.is_explicit ? "!" : ""));
  }
  return join(slots, " ");
}

inline std::string repeated(std::string_view text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += fmt::format(fmt::runtime(text), i);
  return all;
}

}  // namespace edkit::scene
