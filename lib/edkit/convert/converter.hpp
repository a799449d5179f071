#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/scene/data_writer.hpp"
#include "edkit/scene/losses.hpp"
#include "edkit/scene/migrate/source_writer.hpp"
#include "edkit/scene/reader.hpp"
#include "edkit/tiled/document.hpp"
#include "edkit/tiled/syntax/syntax.hpp"

namespace edkit::convert {

enum class Format : std::uint8_t { json, yaml, script, tmx, tmj, iol };

/// A format's name is its ending without the first dot.
std::vector<std::string> format_names();
std::optional<Format> format_named(std::string_view name);
std::optional<Format> format_of_output(const Path& file);

struct Options {
  /// What it `needs` is set by the format.
  scene::ReadOptions reading;
  /// Only the scene of this name is converted.
  std::optional<std::string> scene_name;
  /// For JSON and YAML: add the cells and tile attributes.
  bool embed = false;
  /// For `.iol`. The default is the kind that the scene's own list has, or else fixed point.
  std::optional<scene::IolNumbers> written_numbers;
  bool lossy = false;
  /// Replace scripts, maps and sheets that have other contents.
  bool force = false;
};

/// Reads scenes from files of any kind, and writes them in one format. Safe to share between
/// threads.
class Converter {
 public:
  Converter(image::ImageCache& images, Format format, Options options);

  /// An input that cannot be opened is reported, and the others still count.
  std::vector<scene::SceneEntry> find(std::span<const Path> inputs, Diagnostics& diagnostics);

  /// Writes `file`, and whatever else that needs.
  void write(const scene::SceneEntry& entry, const Path& file, Diagnostics& diagnostics);
  /// The file in `folder` that is named after the scene.
  Path output_in(const Path& folder, const scene::SceneEntry& entry) const;
  /// Whether no two scenes would share such a file. Those that would are reported.
  bool have_own_outputs(const Path& folder, std::span<const scene::SceneEntry> entries,
                        Diagnostics& diagnostics) const;
  /// Writes scripts as one project. `scenes` came from `inputs`.
  void write_project(std::span<const Path> inputs, std::span<scene::Scene> scenes, const Path& root,
                     Diagnostics& diagnostics);

 private:
  bool is_tiled_map(const Path& input) const;
  tiled::Document read_tiled(const Path& input, Diagnostics& diagnostics) const;
  std::vector<scene::SceneEntry> entries_of(const Path& input, Diagnostics& diagnostics);
  void compile(const scene::SceneEntry& entry, const Path& file, scene::DataFormat syntax,
               scene::Losses& losses);
  void write_script(const scene::SceneEntry& entry, const Path& file, scene::Losses& losses);
  void write_map(const scene::SceneEntry& entry, const Path& file, tiled::Syntax syntax,
                 scene::Losses& losses);
  void write_binary_list(const scene::SceneEntry& entry, const Path& file, scene::Losses& losses);
  void anchor_bitmaps(scene::Scene& scene, const Path& input, const Path& output,
                      Diagnostics& diagnostics);

  Format format_;
  Options options_;
  scene::Reader reader_;
  scene::SourceWriter sources_;
};

}  // namespace edkit::convert
