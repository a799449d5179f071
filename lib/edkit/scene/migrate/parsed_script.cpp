#include "edkit/scene/migrate/parsed_script.hpp"

#include <algorithm>
#include <utility>

#include "edkit/base/text.hpp"
#include "edkit/scene/project/resolve.hpp"

namespace edkit::scene {

bool has_binary_list(const Scene& scene) {
  return scene.object_list.exists() ? !is_script(scene.object_list.file) : scene.index.has_value();
}

std::optional<ScriptFiles> find_script_files(const Path& file, const std::string& scene_name,
                                             Project& project) {
  Files& files = project.assets().files();
  std::optional<ScriptFiles> found;
  if (!files.is_file(file)) return found;
  Diagnostics unwanted;  // parsing the texts finds the same faults
  std::vector<SceneEntry> entries;
  unwanted.attempt([&] {
    found = {file, TextEdits{}.applied_to(files.read_source(file))};
    entries = project.scenes_in(file, unwanted);
  });
  const auto named = std::ranges::find_if(
      entries, [&](const SceneEntry& each) { return equal_ignoring_case(each.name, scene_name); });
  if (found)
    found->place = entries.size() == 1 ? 0 : static_cast<std::size_t>(named - entries.begin());
  if (!found || found->place == entries.size()) return found;

  Scene scene = entries[found->place].read(unwanted);
  const Path list = found->list_file = scene.object_list.file;
  if (is_script(list)) {
    found->list = TextEdits{}.applied_to(files.read_source(list));
  } else if (has_binary_list(scene)) {
    found->indexed = std::move(scene);
  }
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
    if (files.indexed && files.indexed->index) {
      parsed.dialect = machine.stacks().took_float() ? Dialect::floating : Dialect::fixed;
    }
    parsed.slots = list.builder().tables().slots;
    parsed.scene = resolved(std::move(list.builder().open_scene()));
    for (const Layer& layer : parsed.scene->layers) {
      const std::string from_root = join_paths("", layer.map.named_at.text());
      if (!equal_ignoring_case(from_root, layer.map.path)) parsed.map_folder = folder + '/';
    }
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
  for (const std::string_view line : split(parsed.script->text(), '\n')) {
    if (line.find("\" load-bitmap  ") != std::string_view::npos)
      slot_phrases.emplace_back(trim(line));
  }
  const Wording wording{&scene, parsed.slots};
  std::string list;
  for (const Object& object : scene.objects) {
    list += object_line(object, prefab_fields(object, scene), wording);
  }
  const auto with_plain_line_ends = [](const Source& source) {
    return join(split(source.text(), '\r'), "");
  };
  return !parsed.outline.has_comments_or_code() && with_plain_line_ends(*parsed.list) == list &&
         with_plain_line_ends(*parsed.script) == scene_text(scene, slot_phrases, parsed.list_path);
}

}  // namespace edkit::scene
