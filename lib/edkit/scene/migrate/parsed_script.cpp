#include "edkit/scene/migrate/parsed_script.hpp"

#include <algorithm>
#include <utility>

#include "edkit/base/text.hpp"

namespace edkit::scene {
namespace {

/// The files that hold the scene of this name, or else the file's only scene. Empty if there is no
/// such file, or it is not text.
std::optional<ScriptFiles> find_script_files(const Path& file, const std::string& scene_name,
                                             Project& project) {
  const auto text_in = [&](const Path& path) {
    return TextEdits{}.applied_to(project.files().read_source(path));
  };
  ScriptFiles found{file};
  Diagnostics unwanted;  // parsing the texts finds the same faults
  if (!project.files().is_file(file) || !unwanted.attempt([&] { found.script = text_in(file); }))
    return std::nullopt;
  const std::vector<SceneEntry> entries = project.peek_scenes(file);
  const auto named = std::ranges::find_if(entries, [&](const SceneEntry& each) {
    return entries.size() == 1 || equal_ignoring_case(each.name, scene_name);
  });
  found.place = static_cast<std::size_t>(named - entries.begin());
  if (named == entries.end()) return found;

  Scene scene = named->read(unwanted);
  found.list_file = scene.object_list.file;
  if (is_script(found.list_file)) found.list = text_in(found.list_file);
  if (has_binary_list(scene)) found.indexed = std::move(scene);
  return found;
}

/// Whether writing the scene anew gives the same text, so that nothing in it is a person's work.
bool is_generated(const ParsedScript& parsed) {
  const Scene& scene = *parsed.scene;
  Phrases slot_phrases;
  for (const std::string_view line : split(parsed.script->text(), '\n')) {
    if (line.find("\" load-bitmap  ") != std::string_view::npos)
      slot_phrases.emplace_back(trim(line));
  }
  const Wording wording{&scene, parsed.wording.slots};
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

}  // namespace

bool has_binary_list(const Scene& scene) {
  return scene.object_list.exists() ? !is_script(scene.object_list.file) : scene.index.has_value();
}

InputError ParsedScript::refusal(std::string_view reason) const {
  Diagnostic error{Severity::error, "overwrite", Location::in_file(script->name()),
                   fmt::format("cannot keep what was written by hand in this script, since {}; "
                               "change it, delete it or write elsewhere",
                               reason)};
  if (first_error) error.note(first_error->location, "{}", first_error->message);
  return InputError{std::move(error)};
}

ParsedScript parse_script(ScriptFiles files, Project& project) {
  ParsedScript parsed{
      .script = std::make_unique<const Source>(files.script_file.string(), files.script),
      .list = std::make_unique<const Source>(files.list_file.string(), files.list)};
  AssetCache& assets = project.assets();
  const std::string folder = project.locator().from_root(folder_of(files.script_file));
  std::vector<Step> steps;
  Diagnostics found;
  // The line of an object with an undefined prefab is skipped, and so no edit touches that line.
  constexpr bool allow_missing = true;
  const auto resolved = [&](SceneDraft draft) {
    return resolve(std::move(draft), folder, assets, allow_missing, found);
  };
  found.attempt([&] {
    Machine machine = project.scene_file_machine(allow_missing, found);
    machine.read({.source = *parsed.script, .steps = &steps});
    std::deque<SceneDraft> drafts = machine.builder.take_scenes();
    for (std::size_t i = 0; i < drafts.size(); ++i) {
      if (i != files.place) parsed.other_scenes += scene_text(resolved(drafts[i]), {}, "");
    }
    if (files.place >= drafts.size()) return;
    parsed.list_path = list_path_of(drafts[files.place]);
    Machine list{Builder{std::move(drafts[files.place])}, scope_in(machine.scope), assets,
                 allow_missing, found};
    list.read({.source = *parsed.list, .steps = &steps});
    if (files.indexed && files.indexed->index) {
      parsed.wording.dialect = machine.stacks.took_float() ? Dialect::floating : Dialect::fixed;
    }
    parsed.wording.slots = list.builder.tables().slots;
    parsed.scene = resolved(std::move(list.builder.open_scene()));
    for (const Layer& layer : parsed.scene->layers) {
      const std::string from_root = join_paths("", layer.map.named_at.text());
      if (!equal_ignoring_case(from_root, layer.map.path)) parsed.wording.map_folder = folder + '/';
    }
  });
  parsed.outline = Outline{std::move(steps)};
  if (parsed.scene && !parsed.outline.covers(*parsed.scene)) parsed.scene.reset();
  if (const Diagnostic* error = found.first_error()) parsed.first_error = *error;
  parsed.files = std::move(files);
  return parsed;
}

std::optional<ParsedScript> find_authored_script(const SceneOutput& output, Project& project) {
  const std::string& name = output.scene->name;
  auto files = find_script_files(output.script.path, name, project);
  if (!files) return std::nullopt;
  const bool must_edit = output.is_return || files->indexed;
  ParsedScript parsed = parse_script(std::move(*files), project);
  if (parsed.scene && !parsed.first_error)
    return must_edit || !is_generated(parsed) ? std::optional{std::move(parsed)} : std::nullopt;
  if (!must_edit && !parsed.outline.has_comments_or_code() && parsed.other_scenes.empty())
    return std::nullopt;
  throw parsed.refusal(parsed.first_error ? "it has an error"
                                          : fmt::format("it does not hold the scene '{}'", name));
}

}  // namespace edkit::scene
