#include "edkit/scene/migrate/parsed_script.hpp"

#include <algorithm>
#include <utility>

#include "edkit/base/text.hpp"
#include "edkit/scene/migrate/script_text.hpp"
#include "edkit/scene/project/resolve.hpp"

namespace edkit::scene {
namespace {

std::string whole_text(const Source& source) {
  return std::string{source.byte_order_mark()}.append(source.text());
}

/// A person may have added lines below the seal. Version 0.1.0 signed it as `scenec`.
std::string without_seal(std::string_view script) {
  std::vector<std::string_view> lines = split(script, '\n');
  std::erase_if(lines, [](std::string_view line) {
    return line.starts_with("\\ edkit replaces this file until edited: ") ||
           line.starts_with("\\ scenec replaces this scene and its list until edited: ");
  });
  return join(lines, "\n");
}

bool equal_but_for_line_ends(std::string_view text, std::string_view generated) {
  return join(split(text, '\r'), "") == generated;
}

}  // namespace

std::optional<ScriptFiles> find_script_files(const Path& file, const std::string& scene_name,
                                             Project& project) {
  Files& files = project.assets().files();
  std::optional<ScriptFiles> found;
  if (!files.is_file(file)) return found;
  Diagnostics unwanted;  // parsing the texts finds the same faults
  unwanted.attempt([&] {
    found = {file, without_seal(whole_text(files.read_source(file)))};
    const std::vector<SceneEntry> entries = project.scenes_in(file, unwanted);
    const auto named = std::ranges::find_if(entries, [&](const SceneEntry& each) {
      return equal_ignoring_case(each.name, scene_name);
    });
    found->place = entries.size() == 1 ? 0 : static_cast<std::size_t>(named - entries.begin());
    if (found->place == entries.size()) return;
    const Asset list = entries[found->place].read(unwanted).object_list;
    if (!list.exists() || !is_script(list.file)) return;
    found->list = whole_text(files.read_source(list.file));
    found->list_file = list.file;
  });
  return found;
}

ParsedScript parse_script(const ScriptFiles& files, Project& project) {
  ParsedScript parsed{std::make_unique<const Source>(files.script_file.string(), files.script),
                      std::make_unique<const Source>(files.list_file.string(), files.list)};
  AssetCache& assets = project.assets();
  const std::string folder = assets.locator().from_root(folder_of(files.script_file));
  std::vector<Step> steps;
  Diagnostics found;
  // An object of an undefined prefab is then no record, and so its line stays as it is.
  constexpr bool allow_missing = true;
  const auto resolved = [&](SceneDraft draft) {
    return resolve(std::move(draft), folder, assets, {.allow_missing = allow_missing}, found);
  };
  found.attempt([&] {
    Machine machine = project.scene_file_machine(allow_missing, found);
    machine.read(*parsed.script, &steps);
    std::deque<SceneDraft> drafts = machine.builder().take_scenes();
    for (std::size_t i = 0; i < drafts.size(); ++i) {
      if (i != files.place) parsed.other_scenes += scene_text(resolved(drafts[i]), {}, "");
    }
    if (files.place >= drafts.size()) return;
    parsed.list_path = list_path_of(drafts[files.place]);
    Machine list{Builder::for_object_list(std::move(drafts[files.place])), machine.scope(), assets,
                 allow_missing, found};
    list.read(*parsed.list, &steps);
    parsed.slots = list.builder().tables().slots;
    parsed.scene = resolved(std::move(list.builder().open_scene()));
  });
  parsed.outline = Outline{std::move(steps)};
  if (parsed.scene && !parsed.outline.covers(*parsed.scene)) parsed.scene.reset();
  const auto error = std::ranges::find(found.all(), Severity::error, &Diagnostic::severity);
  if (error != found.all().end()) parsed.first_error = *error;
  return parsed;
}

bool is_generated(const ParsedScript& parsed) {
  const Scene& scene = *parsed.scene;
  Phrases slot_phrases;
  for (const Step& step : parsed.outline.steps()) {
    if (step.text.text().starts_with("slot:")) slot_phrases.emplace_back(step.text.text());
  }
  const SpriteContext context = sprite_context(scene, parsed.slots);
  std::string list;
  for (const Object& object : scene.objects) {
    list += object_line(object, prefab_fields(object, scene), context);
  }
  return equal_but_for_line_ends(parsed.list->text(), list) &&
         equal_but_for_line_ends(parsed.script->text(),
                                 scene_text(scene, slot_phrases, parsed.list_path));
}

}  // namespace edkit::scene
