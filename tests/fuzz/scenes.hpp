#pragma once

#include <string_view>

#include "edkit/base/memory_disk.hpp"
#include "edkit/image/png_writer.hpp"
#include "edkit/scene/compiled.hpp"
#include "edkit/scene/drawing.hpp"
#include "edkit/scene/iol.hpp"
#include "edkit/scene/project_writer.hpp"
#include "edkit/scene/reader.hpp"

namespace edkit::fuzz {

/// A project in `game/` with a sheet, a map and a prefab for inputs to name.
inline void put_small_project(MemoryDisk& disk) {
  static const Bytes sheet = image::encode_png(image::Image{{64, 32}});
  disk.put("game/data/bitmaps/a.png", sheet);
  disk.put("game/data/bitmaps/b.png", sheet);
  disk.put("game/data/m.stm", std::string_view{"STMP\1\0\1\0\2\0\0\1", 12});
  disk.put("game/data.f", R"(0 z" data/bitmaps/a.png" load-bitmap  0 prefab: first)");
}

/// Reads every scene of `input`, and puts each sound one through every writer.
inline void convert_scenes(MemoryDisk& disk, const Path& input) {
  try {
    Files files{disk};
    image::ImageCache images{files};
    scene::Reader reader{images, {.allow_missing = true}};
    Diagnostics diagnostics;
    scene::Losses losses{true, diagnostics};
    std::vector<scene::Scene> scenes;
    for (const scene::SceneEntry& entry : reader.find(input, {}, diagnostics)) {
      scenes.push_back(entry.read(diagnostics));
    }
    if (diagnostics.has_errors()) return;
    for (const scene::Scene& each : scenes) {
      scene::to_map(each, images, diagnostics);
      scene::write_iol(each, scene::IolNumbers::floating, losses);
      scene::write_compiled(each, scene::DataFormat::json, true, files, losses);
    }
    scene::SourceWriter out{files, false};
    scene::write_project({}, scenes, "new", out, losses);
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer
  }
}

}  // namespace edkit::fuzz
