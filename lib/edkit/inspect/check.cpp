#include "edkit/inspect/check.hpp"

#include <map>
#include <set>

#include "edkit/inspect/scene_checks.hpp"
#include "edkit/inspect/tiled_checks.hpp"
#include "edkit/inspect/used_files.hpp"
#include "edkit/scene/project/asset_cache.hpp"

namespace edkit::inspect {
namespace {

formats::Options for_checking(formats::Options options) {
  // A scene keeps all its parts, however many of their files are missing.
  options.scenes.needs = scene::Needs::nothing;
  options.maps_in_projects = true;
  options.keep_worlds = true;
  return options;
}

class Checker {
 public:
  Checker(image::ImageCache& images, const formats::Options& options, Diagnostics& diagnostics)
      : library_(images, for_checking(options)),
        scene_options_(options.scenes),
        diagnostics_(&diagnostics),
        scene_checks_(images.files()) {}

  void check(const Path& input) {
    std::vector<formats::Entry> entries;
    attempt([&](Diagnostics& found) { entries = library_.find({&input, 1}, found); });
    UsedFiles used{library_.files()};
    bool is_complete = true;
    for (const formats::Entry& entry : entries) {
      is_complete &= attempt([&](Diagnostics& found) { check(entry, used, found); });
    }
    // Nothing is known to be unused until every scene and map of the project has been read.
    if (is_complete && is_whole_project(input, entries)) {
      attempt([&](Diagnostics& found) { report_unused(input, used, found); });
    }
  }

  Checked checked() const { return checked_; }

 private:
  void check(const formats::Entry& entry, UsedFiles& used, Diagnostics& found) {
    formats::Document document = entry.read(found);
    std::visit(
        formats::Cases{
            [&](const formats::BareLayers& layers) { check_stm(layers.files.front(), found); },
            [&](const formats::ObjectList& list) {
              check_scene(library_.scene_of(list, found), library_.scenes().root_of(list.file),
                          used, found);
            },
            [&](scene::Scene& scene) { check_scene(std::move(scene), entry.project, used, found); },
            // Its maps are entries too, and finding them has reported those that are missing.
            [](const formats::World& /*world*/) {},
            [&](const tiled::Document& map) {
              ++checked_.maps;
              check_tiled(map, library_.images(), library_.tiled_options(), used, found);
            },
        },
        document);
  }

  void check_scene(scene::Scene scene, const Path& project, UsedFiles& used, Diagnostics& found) {
    ++checked_.scenes;
    for (const scene::Layer& layer : scene.layers) {
      if (!layer.map.file.empty()) used.add_map(layer.map.file);
    }
    scene_checks_.run(scene, found);
    scene::require_files(scene, assets_of(project), scene_options_, found);
  }

  void check_stm(const Path& file, Diagnostics& found) {
    ++checked_.maps;
    // How its flips are meant is no fault of the file.
    map::open_stm(library_.files(), file, {.flips = map::StmFlips::vfxland}, found);
    check_for_garbage(library_.files(), file, found);
  }

  scene::AssetCache& assets_of(const Path& project) {
    return assets_.try_emplace(project, project, library_.images()).first->second;
  }

  bool is_whole_project(const Path& input, std::span<const formats::Entry> entries) const {
    if (entries.empty() || !entries.front().is_scene() || library_.options().name) return false;
    const Files& files = library_.files();
    return scene::is_script(entries.front().file) &&
           files.identity(entries.front().project) == files.identity(input);
  }

  void report_unused(const Path& project, const UsedFiles& used, Diagnostics& found) {
    Diagnostics repeated;
    const scene::CatalogOptions options{.only_unused = true,
                                        .iol_numbers = scene_options_.iol_numbers};
    used.report_unused(scene::make_catalog(project, library_.images(), options, repeated), found);
    scene::Locator& locator = assets_of(project).locator();
    used.report_unused_maps(locator.files_under(""), locator, found);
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

  formats::Library library_;
  scene::ReadOptions scene_options_;
  Diagnostics* diagnostics_;
  SceneChecks scene_checks_;
  std::map<Path, scene::AssetCache> assets_;
  Checked checked_;
  /// Every scene finds the faults of the files that they share.
  std::set<std::tuple<std::string, std::uint32_t, std::uint32_t, std::optional<std::uint64_t>,
                      std::string>>
      reported_;
};

}  // namespace

Checked check(std::span<const Path> inputs, image::ImageCache& images,
              const formats::Options& options, Diagnostics& diagnostics) {
  Checker checker{images, options, diagnostics};
  for (const Path& input : inputs) checker.check(input);
  return checker.checked();
}

}  // namespace edkit::inspect
