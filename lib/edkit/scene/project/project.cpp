#include "edkit/scene/project/project.hpp"

#include <utility>

#include "edkit/base/text.hpp"
#include "edkit/scene/iol.hpp"

namespace edkit::scene {
namespace {

std::vector<Asset> shared_files(Locator& locator, Diagnostics& diagnostics) {
  std::vector<Asset> found;
  for (const std::string& name : locator.list_root()) {
    if (name.starts_with('.') || !ends_with_ignoring_case(name, layout::project_ending)) continue;
    if (found.empty()) {
      found.push_back(locator.find(name));
    } else {
      diagnostics.error(Location::in_file(locator.on_disk(name).string()), "duplicate",
                        "a project has one project file, and this one has '{}' too",
                        found.front().path);
    }
  }
  for (const auto name : {layout::data_file, layout::scripts_file, layout::prefabs_file}) {
    found.push_back(locator.find(name));
  }
  std::erase_if(found, [](const Asset& each) { return !each.exists(); });
  return found;
}

Asset find_object_list(const SceneDraft& draft, const std::string& folder, Locator& locator,
                       bool allow_missing, Diagnostics& diagnostics) {
  const std::string path = list_path_of(draft);
  Asset text = locator.find(join_paths(folder, path), draft.list_path);
  // Standard input lies in no folder, so its list may be in `data/scenes`.
  if (!text.exists() && draft.scene.file == Files::nameless_input) {
    text = locator.find(join_paths(layout::scene_folder, path), draft.list_path);
  }
  if (text.exists() && !is_script(text.path) && !text.file.ends_with(layout::binary_list_ending)) {
    throw InputError(draft.list_path, "wrong-ending",
                     "'{}' is no object list: its name does not end in '{}' or '{}'", text.path,
                     layout::script_ending, layout::binary_list_ending);
  }
  if (text.exists()) return text;
  Asset binary = locator.find(binary_list_path(draft.scene.name));
  if (draft.list_path && !binary.exists()) {
    diagnostics.add(
        allow_missing ? Severity::warning : Severity::error, draft.list_path, "missing-file",
        fmt::format("cannot find the object list '{}'{}", text.path, locator.hint(text.path)));
  }
  return binary.exists() ? binary : text;
}

void add_binary_list(SceneDraft& draft, BinaryList list, Diagnostics& diagnostics) {
  Scene& scene = draft.scene;
  if (list.numbers) scene.iol_numbers = list.numbers;
  for (Object& object : list.objects) {
    const Object::Stored stored = *object.stored;
    if (const auto* prefab = draft.tables.find_prefab(stored.prefab_number)) {
      object.prefab = prefab->name;
    } else {
      diagnostics.warning(scene.locate(object), "undefined-prefab", "no prefab has the number {}",
                          stored.prefab_number);
    }
    draft.objects.push_back({std::move(object), {.slot = stored.slot}});
  }
}

}  // namespace

std::string list_path_of(const SceneDraft& draft) {
  return draft.list_path ? std::string{draft.list_path.text()}
                         : default_list_path(draft.scene.name);
}

Project::Project(Path root, image::ImageCache& images, ReadOptions options,
                 Diagnostics& diagnostics, std::span<const Scene* const> new_scenes,
                 const Source* new_prefabs)
    : assets_(std::move(root), images), options_(std::move(options)) {
  const std::size_t errors = diagnostics.error_count();
  for (const Scene* scene : new_scenes) assets_.expect(*scene);
  Machine machine{Builder{}, std::make_shared<Scope>(), assets_, options_.allow_missing,
                  diagnostics};
  for (const Asset& shared : shared_files(locator(), diagnostics)) {
    // Naming a place makes a pipe under such a name an error, and not a wait.
    machine.read({files().read_source(shared.file, Location::in_file(shared.file.string()))});
  }
  if (new_prefabs != nullptr) machine.read({*new_prefabs});
  shared_ = std::move(machine.builder.tables());
  scope_ = machine.scope;
  tables_ = resolve(shared_, assets_, diagnostics);
  tables_.extras = scope_->extras;
  is_valid_ = diagnostics.error_count() == errors;
}

std::vector<Path> Project::scene_files() {
  std::vector<Path> found;
  for (const std::string& name : locator().list_root()) {
    const Path file = locator().on_disk(name);
    if (is_scene_file(name) && !name.starts_with('.') && files().is_file(file))
      found.push_back(file);
  }
  for (const std::string& path : locator().files_under(layout::data_folder)) {
    if (ends_with_ignoring_case(path, layout::scene_ending))
      found.push_back(locator().on_disk(path));
  }
  return found;
}

Machine Project::scene_file_machine(bool allow_missing, Diagnostics& diagnostics) {
  return {Builder{shared_}, scope_in(scope_), assets_, allow_missing, diagnostics};
}

std::vector<SceneEntry> Project::scenes_in(const Path& file, Diagnostics& diagnostics) {
  const std::size_t errors = diagnostics.error_count();
  const Source& source = files().read_source(file);
  Machine machine = scene_file_machine(options_.allow_missing, diagnostics);
  machine.read({source});

  const std::string folder = locator().from_root(folder_of(files().place_of(file)));
  if (folder.size() > engine::scene_path_bytes) {
    diagnostics.warning(Location::in_file(source.name()), "engine-limit",
                        "the path of the scene's folder has {} bytes, and the engine holds {}",
                        folder.size(), engine::scene_path_bytes);
  }
  std::vector<SceneEntry> entries;
  for (SceneDraft& each : machine.builder.take_scenes()) {
    each.scene.file = source.name();
    if (machine.stacks.took_float()) each.scene.iol_numbers = IolNumbers::floating;
    const auto draft = std::make_shared<const SceneDraft>(std::move(each));
    const auto read = [this, draft, scope = machine.scope, folder](Diagnostics& found) {
      return finish(*draft, scope, folder, found);
    };
    entries.push_back(
        {draft->scene.name, file, read, is_valid_ && diagnostics.error_count() == errors});
  }
  return entries;
}

std::vector<SceneEntry> Project::peek_scenes(const Path& file) {
  std::vector<SceneEntry> entries;
  Diagnostics unwanted;
  unwanted.attempt([&] { entries = scenes_in(file, unwanted); });
  return entries;
}

Scene Project::finish(SceneDraft draft, std::shared_ptr<const Scope> scope,
                      const std::string& folder, Diagnostics& diagnostics) {
  const Asset list =
      find_object_list(draft, folder, locator(), options_.allow_missing, diagnostics);
  draft.scene.object_list = list;
  if (list.exists() && list.file.ends_with(layout::binary_list_ending)) {
    const Bytes bytes = files().read(list.file, draft.scene.defined_at);
    add_binary_list(draft, read_iol(bytes, list.file.string(), options_.iol_numbers), diagnostics);
  } else if (list.exists()) {
    const Source& source = files().read_source(list.file, draft.scene.defined_at);
    Machine machine{Builder{std::move(draft)}, scope_in(scope), assets_, options_.allow_missing,
                    diagnostics};
    machine.read({source});
    draft = std::move(machine.builder.open_scene());
    scope = machine.scope;
  }
  Scene scene = resolve(std::move(draft), folder, assets_, options_.allow_missing, diagnostics);
  scene.extras = scope->extras;
  require_files(scene, assets_, options_, diagnostics);
  check_for_engine(scene, diagnostics);
  return scene;
}

}  // namespace edkit::scene
