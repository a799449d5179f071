#include "edkit/inspect/commands.hpp"

#include <utility>

#include "edkit/inspect/dump.hpp"
#include "edkit/render/render.hpp"

namespace edkit::inspect {
namespace {

map::Map draw_new_side(const ComparablePair& pair, const std::string& name,
                       Diagnostics& diagnostics) {
  if (pair.before.size() > 1 || pair.after.size() > 1) {
    throw InputError({}, "many-scenes", "a picture shows one scene; choose it with --scene");
  }
  if (!pair.after.front().draw) {
    throw InputError(Location::in_file(name), "no-picture",
                     "an object list has no picture of its own; compare the scenes instead");
  }
  return pair.after.front().draw(diagnostics);
}

}  // namespace

void dump(const Path& input, const Path& output, image::ImageCache& images,
          const ReadOptions& options, Diagnostics& diagnostics) {
  const std::vector<Contents> maps = read_alone(input, images, options, diagnostics);
  if (!diagnostics.has_errors()) write_dump(maps, *images.files().create(output));
}

Differences diff(const Path& before, const Path& after, const DiffOutputs& outputs,
                 image::ImageCache& images, const ReadOptions& options, Diagnostics& diagnostics) {
  Files& files = images.files();
  const ComparablePair pair = read_pair(before, after, images, options, diagnostics);
  if (diagnostics.has_errors()) return {};

  Marks marks;
  Differences found = write_diff(pair.before, pair.after, *files.create(outputs.text),
                                 outputs.picture ? &marks : nullptr);
  found.others += pair.lost;
  if (outputs.picture) {
    map::Map map = draw_new_side(pair, files.name_of(after), diagnostics);
    if (diagnostics.has_errors()) return found;
    draw_marks(std::move(marks), map);
    const auto output = files.create(*outputs.picture);
    render::write_png(std::move(map), {}, {.threads = outputs.threads}, *output, diagnostics);
    output->close();
  }
  return found;
}

}  // namespace edkit::inspect
