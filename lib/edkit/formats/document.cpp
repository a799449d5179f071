#include "edkit/formats/document.hpp"

namespace edkit::formats {

Entry::Key Entry::key(const Files& files) const {
  const bool is_whole_file = name == file.stem().string() || name == file.filename().string();
  return {files.identity(file), is_whole_file ? "" : name};
}

std::optional<Document> Entry::read_valid(Diagnostics& diagnostics) const {
  const std::size_t errors = diagnostics.error_count();
  Document document = read(diagnostics);
  if (!is_valid || diagnostics.error_count() > errors) return std::nullopt;
  return document;
}

Entry file_entry(const Path& file, std::function<Document(Diagnostics&)> read) {
  return {file.stem().string(), file, std::move(read)};
}

Entry world_entry(World world, bool is_valid) {
  const auto shared = std::make_shared<const World>(std::move(world));
  return {.name = shared->file.filename().string(),
          .file = shared->file,
          .read =
              [shared](Diagnostics& found) {
                found.merge(shared->faults);
                return *shared;
              },
          .is_valid = is_valid,
          .world = shared};
}

}  // namespace edkit::formats
