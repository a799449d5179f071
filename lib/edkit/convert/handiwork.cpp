#include "edkit/convert/handiwork.hpp"

#include "edkit/base/text.hpp"
#include "edkit/scene/compiled/compiled.hpp"
#include "edkit/scene/migrate/seal.hpp"
#include "edkit/scene/project/layout.hpp"

namespace edkit::convert {
namespace {

constexpr std::string_view seal_start = "<!-- scenec replaces this map until edited: ";

std::string seal_for(std::string_view tmx) {
  return fmt::format("{}{} -->", seal_start, scene::checksum_of(tmx));
}

bool has_own_layout(std::string_view json) {
  try {
    const Source old{"", std::string{json}};
    const auto ignore_loss = [](Span /*at*/, const std::string& /*message*/) {};
    return tiled::write(tiled::parse(old), tiled::Syntax::json, ignore_loss) == old.text();
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

std::string with_seal(std::string_view tmx) {
  return fmt::format("{}{}\n", tmx, seal_for(tmx));
}

bool is_edited_map(std::string_view map, tiled::Syntax syntax) {
  if (map.empty()) return false;
  if (syntax == tiled::Syntax::json) return !has_own_layout(map);
  const std::size_t seal = map.rfind(seal_start);
  return seal == std::string_view::npos || trim(map.substr(seal)) != seal_for(map.substr(0, seal));
}

bool is_other_data(const Path& file, const Files& files) {
  const Bytes old = files.peek(file);
  const std::string_view text = text_of(old);
  const std::string_view sign = scene::has_yaml_ending(file) ? ":" : R"("tilewidth")";
  return !scene::states_compiled_format(text) && text.find(sign) != std::string_view::npos;
}

bool is_editors_list(const Path& file, const Files& files) {
  return files.absolute(file).parent_path().ends_with(
      fmt::format("/{}", scene::layout::level_folder));
}

}  // namespace edkit::convert
