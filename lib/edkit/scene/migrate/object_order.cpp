#include <map>
#include <optional>

#include "edkit/base/text.hpp"
#include "edkit/scene/assets.hpp"
#include "edkit/scene/iol.hpp"
#include "edkit/scene/migrate/script_editor.hpp"

namespace edkit::scene {
namespace {

/// For each wanted object, the place of the old object that it was. Ids may repeat, so equal
/// objects are paired first.
std::vector<std::optional<std::size_t>> match_objects(const Scene& old, const Scene& wanted) {
  std::vector<std::optional<std::size_t>> matches(wanted.objects.size());
  std::vector<bool> is_taken(old.objects.size());
  const auto match_by = [&](auto key_of) {
    std::multimap<std::string, std::size_t> free;
    for (std::size_t i = 0; i < old.objects.size(); ++i) {
      if (!is_taken[i]) free.emplace(to_lower(key_of(old.objects[i])), i);
    }
    for (std::size_t i = 0; i < matches.size(); ++i) {
      if (matches[i]) continue;
      const std::string key = to_lower(key_of(wanted.objects[i]));
      const auto first = free.lower_bound(key);
      if (first == free.end() || first->first != key) continue;
      matches[i] = first->second;
      is_taken[first->second] = true;
      free.erase(first);
    }
  };
  const Wording wording{&wanted};
  match_by([&](const Object& each) { return object_line(each, {}, wording); });
  match_by([](const Object& each) { return fmt::format("{} {}", each.id, each.prefab); });
  match_by([](const Object& each) { return std::to_string(each.id); });
  return matches;
}

}  // namespace

void arrange_objects(const ParsedScript& parsed, const Scene& wanted, TextEdits& edits) {
  const Scene& old = *parsed.scene;
  const std::vector<Span> blocks = parsed.outline.blocks_of(old.objects);
  const auto matches = match_objects(old, wanted);
  const Wording wording{&wanted, parsed.wording.slots};
  const auto indented = [](Span like, std::string_view text) {
    return std::string{indentation_of(like).text()}.append(text);
  };

  // Text moves only down, so it stays below the constants and the prefabs that it names.
  std::optional<std::size_t> last_kept;
  std::vector<bool> is_wanted(old.objects.size());
  std::vector<std::string> leading;
  for (std::size_t i = 0; i < matches.size(); ++i) {
    const Object& object = wanted.objects[i];
    const std::optional<std::size_t> match = matches[i];
    if (match) is_wanted[*match] = true;
    if (!match) {
      std::string line = object_line(object, prefab_fields(object, old), wording);
      if (last_kept) {
        edits.add_lines_after(blocks[*last_kept], indented(blocks[*last_kept], line));
      } else {
        leading.push_back(std::move(line));
      }
    } else if (match < last_kept) {
      edits.remove(blocks[*match]);
      edits.add_lines_after(blocks[*last_kept], indented(blocks[*match], blocks[*match].text()));
    } else {
      last_kept = match;
      for (const std::string& line : std::exchange(leading, {})) {
        edits.add_lines_before(blocks[*match], indented(blocks[*match], line));
      }
    }
  }
  if (!leading.empty()) {
    edits.add_lines_before(parsed.outline.end_of_words(*parsed.list), join(leading, ""));
  }
  for (std::size_t i = 0; i < old.objects.size(); ++i) {
    if (!is_wanted[i]) parsed.outline.remove_record(old.objects[i].defined_at, edits);
  }
}

std::string edit_binary_list(const Scene& old, Scene wanted, const Tables& tables, Files& files,
                             Losses& losses) {
  const auto matches = match_objects(old, wanted);
  for (std::size_t i = 0; i < matches.size(); ++i) {
    Object& object = wanted.objects[i];
    if (matches[i]) object.stored = old.objects[*matches[i]].stored;
    if (!matches[i] && object.stored) object.stored->record = -1;
    const auto require = [&](const std::string& name, const auto* known, std::string_view file) {
      if (name.empty() || known != nullptr) return;
      throw InputError(
          wanted.locate(object), "not-indexed",
          "a binary list needs a number for '{}', and the project has none; add it to {} first",
          name, file);
    };
    require(object.prefab, tables.find_prefab(object.prefab), layout::scripts_file);
    require(object.bitmap, tables.find_bitmap(object.bitmap), layout::data_file);
  }
  static_cast<Tables&>(wanted) = tables;
  const IolNumbers numbers = old.iol_numbers.value_or(IolNumbers::fixed);
  fit_to_iol(wanted, numbers, losses);
  const Bytes before = old.object_list.exists() ? read_asset(old.object_list, files) : Bytes{};
  return std::string{text_of(write_iol(wanted, numbers, losses, before))};
}

}  // namespace edkit::scene
