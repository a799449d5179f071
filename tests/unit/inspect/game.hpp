#pragma once

#include <rapidcheck.h>

#include <string>
#include <string_view>
#include <vector>

#include "edkit/base/memory_disk.hpp"
#include "edkit/image/png_writer.hpp"
#include "edkit/inspect/inspect.hpp"
#include "edkit/tiled/syntax/cell_data.hpp"

namespace edkit::inspect::test {

using Gids = std::vector<tiled::Gid>;

/// Four by two tiles of 8 x 8.
constexpr std::string_view tileset =
    R"(<tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="t.png"/></tileset>)";

/// A map of 4 x 3 cells. The body starts on line 2.
inline std::string tmx(std::string_view body) {
  return fmt::format("<map width='4' height='3' tilewidth='8' tileheight='8'>{}\n{}\n</map>",
                     tileset, body);
}

/// `compression` matters only for base64.
inline std::string layer(const Gids& gids, std::string_view encoding = "csv",
                         std::string_view compression = "") {
  tiled::Element data{"data"};
  data.set("encoding", encoding).set("compression", compression);
  return fmt::format(
      "<layer name='a' width='4' height='3'><data encoding='{}' compression='{}'>{}</data></layer>",
      encoding, compression, tiled::encode_cells(gids, data));
}

/// Inside a property test: no tile, or any tile of `tileset` with any flips.
inline tiled::Gid any_gid() {
  const auto number = *rc::gen::resize(100, rc::gen::inRange(0U, 9U));
  return number == 0 ? 0 : number | (*rc::gen::resize(100, rc::gen::inRange(0U, 8U)) << 29);
}

inline Gids any_cells() {
  Gids gids(12);
  for (tiled::Gid& gid : gids) gid = any_gid();
  return gids;
}

/// Files in memory, with a sheet in each of the folders `old` and `new`. Each job is a run of its
/// own.
struct Game {
  Game() {
    for (const char* file : {"old/t.png", "new/t.png"}) disk.put(file, image::encode_png(sheet));
  }

  /// Each finding as "FILE:LINE:ID".
  std::vector<std::string> check(const Path& input, bool backwards = false) {
    const ForEach for_each = [&](std::size_t count, const auto& work) {
      for (std::size_t i = 0; i < count; ++i) work(backwards ? count - 1 - i : i);
    };
    run([&](image::ImageCache& images) {
      checked = inspect::check({&input, 1}, images, {}, for_each, diagnostics);
    });
    std::vector<std::string> findings;
    findings.reserve(diagnostics.all().size());
    for (const Diagnostic& each : diagnostics.all())
      findings.push_back(fmt::format("{}:{}:{}", each.location.file, each.location.line, each.id));
    return findings;
  }

  /// Returns the list of differences.
  std::string diff(const Path& before, const Path& after) {
    return run([&](image::ImageCache& images) {
      differences = inspect::diff(before, after, {.listing = "out.txt"}, images, {}, diagnostics);
    });
  }

  std::string diff_texts(std::string_view before, std::string_view after) {
    disk.put("old/a.tmx", before);
    disk.put("old/b.tmx", after);
    return diff("old/a.tmx", "old/b.tmx");
  }

  std::string dump(const Path& input) {
    return run([&](image::ImageCache& images) {
      inspect::dump(input, "out.txt", images, {}, diagnostics);
    });
  }

  /// Returns what the job wrote to `out.txt`.
  std::string run(const std::function<void(image::ImageCache&)>& job) {
    diagnostics = {};
    disk.remove("out.txt");
    Files files{disk};
    image::ImageCache images{files};
    job(images);
    files.outputs().commit();
    return disk.get("out.txt").value_or("");
  }

  image::Image sheet{{32, 16}, {1, 2, 3, 255}};
  MemoryDisk disk;
  Diagnostics diagnostics;
  Checked checked;
  Differences differences;
};

}  // namespace edkit::inspect::test
