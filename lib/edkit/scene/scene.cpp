#include "edkit/scene/scene.hpp"

#include <algorithm>

#include "edkit/base/limits.hpp"
#include "edkit/base/text.hpp"
#include "edkit/scene/engine.hpp"

namespace edkit::scene {
namespace {

template <class Named>
const Named* find_named(const std::vector<Named>& all, std::string_view name) {
  const auto found = std::ranges::find_if(
      all, [&](const Named& each) { return equal_ignoring_case(each.name, name); });
  return found == all.end() ? nullptr : &*found;
}

std::int64_t frame_columns(int sheet_width, int frame_width) {
  return sheet_width == 0 ? INT32_MAX : sheet_width / frame_width;
}

}  // namespace

void drop_trailing_zeros(TileAttributes& attributes) {
  while (!attributes.empty() && attributes.back() == 0) attributes.pop_back();
}

Fields inherited_fields(const Prefab* prefab) {
  if (prefab == nullptr) return {};
  Fields fields = static_cast<const Fields&>(*prefab);
  fields.position = {};
  return fields;
}

const Bitmap* Tables::find_bitmap(std::string_view name) const {
  return find_named(bitmaps, name);
}

const Prefab* Tables::find_prefab(std::string_view name) const {
  return find_named(prefabs, name);
}

const Prefab* Tables::find_prefab_like(std::string_view name) const {
  if (const Prefab* exact = find_prefab(name)) return exact;
  const std::string bracketed = in_brackets(name);
  return find_prefab(name == bracketed ? name.substr(1, name.size() - 2) : bracketed);
}

const Prefab* Tables::add_prefab(Prefab prefab) {
  if (prefabs.size() == engine::prefabs) return nullptr;
  for (int number = 0; std::ranges::binary_search(prefabs, prefab.number, {}, &Prefab::number);)
    prefab.number = number++;
  const auto place = std::ranges::upper_bound(prefabs, prefab.number, {}, &Prefab::number);
  return &*prefabs.insert(place, std::move(prefab));
}

std::string in_brackets(std::string_view name) {
  return name.starts_with('[') && name.ends_with(']') ? std::string{name}
                                                      : fmt::format("[{}]", name);
}

Location Scene::locate(Span span) const {
  return span ? Location{span} : Location::in_file(file);
}

Location Scene::locate(const Object& object) const {
  if (object.defined_at || !object.stored || object.stored->record < 0)
    return locate(object.defined_at);
  return Location::at_byte(object_list.file.string(),
                           static_cast<std::uint64_t>(object.stored->record) * engine::record_size);
}

std::optional<image::Rect> frame_rect(int sheet_width, image::Size size, int number) {
  if (number < 0 || size.empty()) return std::nullopt;
  const std::int64_t columns = frame_columns(sheet_width, size.width);
  if (columns == 0) return std::nullopt;
  const std::int64_t x = number % columns * size.width;
  const std::int64_t y = number / columns * size.height;
  if (std::max(x, y) > limits::scene_length) return std::nullopt;
  return image::Rect::at({static_cast<int>(x), static_cast<int>(y)}, size);
}

std::size_t frame_count(image::Size sheet, image::Size size) {
  return image::Size{sheet.width / size.width, image::ceil_div(sheet.height, size.height)}.area();
}

std::optional<int> frame_number(int sheet_width, image::Rect rect) {
  if (rect.empty()) return std::nullopt;
  const std::int64_t number =
      (rect.y / rect.height * frame_columns(sheet_width, rect.width)) + (rect.x / rect.width);
  if (number < 0 || number > INT32_MAX) return std::nullopt;
  const auto frame = static_cast<int>(number);
  return frame_rect(sheet_width, rect.size(), frame) == rect ? std::optional{frame} : std::nullopt;
}

void leave_behind(const Extras& extras, Losses& losses) {
  std::size_t lines = 0;
  for (const auto& [file, count] : extras.behaviour_lines) lines += count;
  if (lines > 0) {
    losses.leave_behind(
        {}, fmt::format("left behind: {} of behaviour code in {}", counted(lines, "line"),
                        counted(extras.behaviour_lines.size(), "file")));
  }
  if (extras.sounds > 0) losses.leave_behind({}, "left behind: " + counted(extras.sounds, "sound"));
}

}  // namespace edkit::scene
