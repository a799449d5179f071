#include "edkit/convert/handiwork.hpp"

#include "edkit/base/text.hpp"
#include "edkit/scene/compiled.hpp"
#include "edkit/scene/layout.hpp"

namespace edkit::convert {

bool is_edited_map(const Path& file, tiled::Syntax syntax, const Files& files) {
  if (!files.is_file(file)) return false;
  try {
    Files aside = files.aside();
    const Source& old = aside.read_source(file);
    const auto ignore_loss = [](Span /*at*/, const std::string& /*message*/) {};
    return !old.text().empty() &&
           tiled::write(tiled::parse(old), syntax, ignore_loss) != old.text();
  } catch (const InputError&) {
    return true;
  }
}

bool is_map_in_json(const Path& file, const Files& files) {
  const Bytes old = files.peek(file);
  const std::string_view text = text_of(old);
  return !scene::states_compiled_format(text) &&
         text.find(R"("tilewidth")") != std::string_view::npos;
}

bool is_editors_list(const Path& file, const Files& files) {
  return ends_with_ignoring_case(files.absolute(file).lexically_normal().parent_path().native(),
                                 fmt::format("/{}", scene::layout::level_folder));
}

}  // namespace edkit::convert
