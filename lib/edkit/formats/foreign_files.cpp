#include "edkit/formats/foreign_files.hpp"

#include <memory>
#include <string>

#include "edkit/promotion/project.hpp"

namespace edkit::formats {
namespace {

foreign::Context context_of(Library& library) {
  return {library.images(), library.tiled_options(), library.options().drawing};
}

}  // namespace

std::vector<Entry> find_promotion(Library& library, const Path& file,
                                  Diagnostics& /*diagnostics*/) {
  const auto project = std::make_shared<const promotion::Project>(library.files(), file);
  const bool is_still = project->frame_count() == 1;
  std::vector<Entry> entries;
  for (int frame = 1; frame <= project->frame_count(); ++frame) {
    entries.push_back({.name = is_still ? file.stem().string() : std::to_string(frame),
                       .file = file,
                       .read =
                           [&library, project, frame](Diagnostics& found) {
                             return project->read(frame, context_of(library), found);
                           },
                       .folder = is_still ? Path{} : file.stem()});
  }
  return entries;
}

}  // namespace edkit::formats
