#include "edkit/inspect/commands.hpp"

#include <algorithm>
#include <utility>

#include "edkit/inspect/dump.hpp"
#include "edkit/render/render.hpp"

namespace edkit::inspect {
namespace {

void write_picture(const Contents& contents, Marks marks, const DiffOutputs& outputs, Files& files,
                   Diagnostics& diagnostics) {
  if (!contents.draw) {
    throw InputError({}, "no-picture", "an object list has no picture; compare the scenes instead");
  }
  map::Map map = contents.draw(diagnostics);
  if (diagnostics.has_errors()) return;
  draw_marks(std::move(marks), map);
  const auto output = files.create(*outputs.picture);
  render::write_png(std::move(map), {}, {.threads = outputs.threads}, *output, diagnostics);
  output->close();
}

/// A compiled scene often lies in a build folder outside every project. Its paths then lead from
/// the root of the side that it is compared with.
std::optional<Path> borrowed_root(const Path& before, const Path& after,
                                  image::ImageCache& images) {
  Files& files = images.files();
  scene::Reader reader{images, {}};
  const auto is_astray = [&](const Path& input) {
    if (files.is_directory(input) || !scene::is_compiled_scene(input, files)) return false;
    Diagnostics found;
    reader.read(input, std::nullopt, found);
    return std::ranges::count(found.all(), "missing-file", &Diagnostic::id) > 0;
  };
  const bool before_is_astray = is_astray(before);
  if (before_is_astray == is_astray(after)) return std::nullopt;
  return reader.root_of(before_is_astray ? after : before);
}

}  // namespace

void dump(const Path& input, const Path& output, image::ImageCache& images,
          const ReadOptions& options, Diagnostics& diagnostics) {
  ContentsReader reader{images, options, diagnostics};
  const std::vector<Entry> maps = reader.alone(input);
  write_dump(maps, *images.files().create(output));
}

Differences diff(const Path& before, const Path& after, const DiffOutputs& outputs,
                 image::ImageCache& images, ReadOptions options, Diagnostics& diagnostics) {
  if (!options.scenes.root) options.scenes.root = borrowed_root(before, after, images);
  ContentsReader reader{images, options, diagnostics};
  const std::vector<Entry> old_maps = reader.beside(before, after);
  const std::vector<Entry> new_maps = reader.beside(after, before);
  if (outputs.picture && (old_maps.size() > 1 || new_maps.size() > 1)) {
    throw InputError({}, "many-scenes", "a picture shows one scene; choose it with --scene");
  }

  Marks marks;
  Differences found = write_diff(old_maps, new_maps, *images.files().create(outputs.text),
                                 outputs.picture ? &marks : nullptr);
  found.others += reader.lost();
  if (outputs.picture && !diagnostics.has_errors()) {
    write_picture(*new_maps.front().read(), std::move(marks), outputs, images.files(), diagnostics);
  }
  return found;
}

}  // namespace edkit::inspect
