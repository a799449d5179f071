#include "edkit/inspect/check.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "edkit/base/text.hpp"
#include "edkit/inspect/scene_checks.hpp"
#include "edkit/inspect/tiled_checks.hpp"
#include "edkit/inspect/used_files.hpp"
#include "edkit/scene/project/asset_cache.hpp"

namespace edkit::inspect {
namespace {

bool is_tiled_name(std::string_view path) {
  return ends_with_ignoring_case(path, ".tmx") || ends_with_ignoring_case(path, ".tmj");
}

/// A scene keeps all its parts, however many of their files are missing.
scene::ReadOptions keeping_everything(scene::ReadOptions options) {
  options.needs = scene::Needs::nothing;
  return options;
}

class Checker {
 public:
  Checker(image::ImageCache& images, const ReadOptions& options, Diagnostics& diagnostics)
      : images_(&images),
        files_(&images.files()),
        options_(&options),
        diagnostics_(&diagnostics),
        reader_(images, keeping_everything(options.scenes)),
        scene_checks_(images.files()) {}

  void check(const Path& input) {
    attempt([&](Diagnostics& found) {
      UsedFiles used{*files_};
      const formats::Format format = formats::format_of(input, *files_);
      if (format == formats::Format::scene) check_project(input, used, found);
      if (format == formats::Format::tiled) check_map(input, used, found);
      if (format == formats::Format::stm) check_stm(input, found);
    });
  }

  Checked checked() const { return checked_; }

 private:
  void check_project(const Path& input, UsedFiles& used, Diagnostics& found) {
    const auto entries = reader_.find(input, options_->scene_name, found);
    scene::AssetCache assets{reader_.root_of(input), *images_};
    scene::Locator& project = assets.locator();
    const bool is_folder = files_->is_directory(input) && !options_->scene_name;
    const auto paths =
        is_folder ? project.files_under(project.from_root(input)) : std::vector<std::string>{};
    if (entries.empty() && std::ranges::none_of(paths, is_tiled_name))
      throw scene::no_scene_in(input);

    // Nothing is known to be unused until every scene and map of the project has been read.
    bool complete = is_folder && project.from_root(input).empty() && !entries.empty();
    for (const scene::SceneEntry& entry : entries) {
      complete &= attempt([&](Diagnostics& own) { check_scene(entry, assets, used, own); });
    }
    for (const std::string& path : paths) {
      if (!is_tiled_name(path)) continue;
      complete &= attempt([&](Diagnostics& own) { check_map(project.on_disk(path), used, own); });
    }
    if (!complete) return;
    Diagnostics repeated;
    const scene::CatalogOptions options{.only_unused = true,
                                        .iol_numbers = options_->scenes.iol_numbers};
    used.report_unused(scene::make_catalog(input, *images_, options, repeated), found);
    used.report_unused_maps(paths, project, found);
  }

  void check_scene(const scene::SceneEntry& entry, scene::AssetCache& assets, UsedFiles& used,
                   Diagnostics& found) {
    ++checked_.scenes;
    scene::Scene scene = entry.read(found);
    for (const scene::Layer& layer : scene.layers) {
      if (!layer.map.file.empty()) used.add_map(layer.map.file);
    }
    scene_checks_.run(scene, found);
    scene::require_files(scene, assets, options_->scenes, found);
  }

  void check_map(const Path& file, UsedFiles& used, Diagnostics& found) {
    ++checked_.maps;
    check_tiled(file, *images_, {.allow_missing = options_->scenes.allow_missing}, used, found);
  }

  void check_stm(const Path& file, Diagnostics& found) {
    ++checked_.maps;
    // How its flips are meant is no fault of the file.
    map::open_stm(*files_, file, {.flips = map::StmFlips::vfxland}, found);
    check_for_garbage(*files_, file, found);
  }

  /// Passes on the new findings of one piece of work, and returns whether it ran to its end.
  template <class Work>
  bool attempt(Work work) {
    Diagnostics found;
    const bool finished = found.attempt([&] { work(found); });
    for (const Diagnostic& each : found.all()) {
      const Location& at = each.location;
      if (reported_.emplace(at.file, at.line, at.column, at.offset, each.message).second) {
        diagnostics_->add(each);
      }
    }
    return finished;
  }

  image::ImageCache* images_;
  Files* files_;
  const ReadOptions* options_;
  Diagnostics* diagnostics_;
  scene::Reader reader_;
  SceneChecks scene_checks_;
  Checked checked_;
  /// Every scene finds the faults of the files that they share.
  std::set<std::tuple<std::string, std::uint32_t, std::uint32_t, std::optional<std::uint64_t>,
                      std::string>>
      reported_;
};

}  // namespace

Checked check(std::span<const Path> inputs, image::ImageCache& images, const ReadOptions& options,
              Diagnostics& diagnostics) {
  Checker checker{images, options, diagnostics};
  for (const Path& input : inputs) checker.check(input);
  return checker.checked();
}

}  // namespace edkit::inspect
