#include "edkit/convert/converter.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <utility>

#include "edkit/base/text.hpp"
#include "edkit/convert/handiwork.hpp"
#include "edkit/convert/tiled_bridge.hpp"
#include "edkit/convert/tileset_export.hpp"
#include "edkit/scene/compiled/compiled.hpp"
#include "edkit/scene/iol.hpp"
#include "edkit/scene/migrate/project_writer.hpp"
#include "edkit/scene/project/layout.hpp"
#include "edkit/tiled/reader.hpp"

namespace edkit::convert {
namespace {

struct FormatRow {
  Format format;
  std::string_view name;
  scene::Needs needs;
};

constexpr auto format_table = std::to_array<FormatRow>({
    {Format::json, "json", scene::Needs::sizes},
    {Format::yaml, "yaml", scene::Needs::sizes},
    {Format::script, "scn.f", scene::Needs::everything},
    {Format::tmx, "tmx", scene::Needs::picture},
    {Format::tmj, "tmj", scene::Needs::picture},
    {Format::iol, "iol", scene::Needs::sizes},
});

const FormatRow& row_of(Format format) {
  return *std::ranges::find(format_table, format, &FormatRow::format);
}

scene::ReadOptions reading_for(Format format, scene::ReadOptions options) {
  options.needs = row_of(format).needs;
  return options;
}

}  // namespace

std::vector<std::string> format_names() {
  std::vector<std::string> names;
  std::ranges::transform(format_table, std::back_inserter(names),
                         [](const FormatRow& row) { return std::string{row.name}; });
  return names;
}

std::optional<Format> format_named(std::string_view name) {
  const auto* row = std::ranges::find(format_table, name, &FormatRow::name);
  return row == format_table.end() ? std::nullopt : std::optional{row->format};
}

std::optional<Format> format_of_output(const Path& file) {
  for (const FormatRow& row : format_table) {
    if (file.ends_with(fmt::format(".{}", row.name))) return row.format;
  }
  return file.ends_with(".yml") ? std::optional{Format::yaml} : std::nullopt;
}

Converter::Converter(image::ImageCache& images, Format format, Options options)
    : format_(format),
      options_(std::move(options)),
      reader_(images, reading_for(format, options_.reading)),
      sources_(images.files(), options_.force) {}

bool Converter::is_tiled_map(const Path& input) const {
  Files& files = reader_.files();
  return !scene::holds_scenes(input, files) && tiled::is_map_file(input, files);
}

tiled::Document Converter::read_tiled(const Path& input, Diagnostics& diagnostics) const {
  return tiled::read_document(reader_.files(), input, diagnostics,
                              {options_.reading.allow_missing});
}

std::vector<scene::SceneEntry> Converter::entries_of(const Path& input, Diagnostics& diagnostics) {
  if (!is_tiled_map(input)) return reader_.find(input, std::nullopt, diagnostics);
  return {{input.stem().string(), input, [this, input](Diagnostics& found) {
             const tiled::Document document = read_tiled(input, found);
             if (found.has_errors()) return scene::Scene{};
             scene::Losses losses{options_.lossy, found};
             return to_scene(document, reader_.images(), losses, options_.reading.allow_missing);
           }}};
}

/// A compiled scene names its bitmaps from the project's root, but a Tiled map's lie anywhere, and
/// those that were built for it lie nowhere yet.
void Converter::anchor_bitmaps(scene::Scene& scene, const Path& input, const Path& output,
                               Diagnostics& diagnostics) {
  Files& files = reader_.files();
  const scene::Locator project{reader_.root_of(input), files};
  for (scene::Bitmap& bitmap : scene.bitmaps) {
    scene::Asset& image = bitmap.image;
    if (image.contents) {
      image.file = path_in(images_folder(output), Path{bitmap.name}.filename().string());
      sources_.write(image.file, *std::exchange(image.contents, nullptr), diagnostics);
    }
    const std::string whole = files.absolute(image.file).string();
    if (image.exists() && !whole.ends_with('/' + image.path)) {
      image.path = project.from_root(image.file);
    }
  }
}

std::vector<scene::SceneEntry> Converter::find(std::span<const Path> inputs,
                                               Diagnostics& diagnostics) {
  std::vector<scene::SceneEntry> entries;
  for (const Path& input : inputs) {
    diagnostics.attempt([&] {
      auto found = entries_of(input, diagnostics);
      if (found.empty() && !diagnostics.has_errors()) throw scene::no_scene_in(input);
      std::ranges::move(found, std::back_inserter(entries));
    });
  }
  if (options_.scene_name && !entries.empty()) {
    scene::select_scene(entries, *options_.scene_name, inputs.front());
  }
  return entries;
}

void Converter::write(const scene::SceneEntry& entry, const Path& file, Diagnostics& diagnostics) {
  scene::Losses losses{options_.lossy, diagnostics};
  switch (format_) {
    case Format::json: compile(entry, file, scene::DataFormat::json, losses); break;
    case Format::yaml: compile(entry, file, scene::DataFormat::yaml, losses); break;
    case Format::script: write_script(entry, file, losses); break;
    case Format::tmx: write_map(entry, file, tiled::Syntax::tmx, losses); break;
    case Format::tmj: write_map(entry, file, tiled::Syntax::json, losses); break;
    case Format::iol: write_binary_list(entry, file, losses); break;
  }
}

void Converter::compile(const scene::SceneEntry& entry, const Path& file, scene::DataFormat syntax,
                        scene::Losses& losses) {
  Diagnostics& diagnostics = losses.diagnostics();
  Files& files = reader_.files();
  if (!options_.force && is_other_data(file, files)) {
    throw InputError(
        Location::in_file(file.string()), "overwrite",
        "this is no compiled scene, and may be someone's work; --force replaces it{}",
        syntax == scene::DataFormat::json ? ", and Tiled's JSON is written as .tmj" : "");
  }
  scene::Scene scene = entry.read(diagnostics);
  if (diagnostics.has_errors()) return;
  if (is_tiled_map(entry.file)) anchor_bitmaps(scene, entry.file, file, diagnostics);
  files.write(file, scene::write_compiled(scene, syntax, options_.embed, files, losses));
}

void Converter::write_script(const scene::SceneEntry& entry, const Path& file,
                             scene::Losses& losses) {
  scene::Scene scene = entry.read(losses.diagnostics());
  if (!losses.diagnostics().has_errors())
    scene::write_scene(std::move(scene), file, sources_, losses);
}

void Converter::write_map(const scene::SceneEntry& entry, const Path& file, tiled::Syntax syntax,
                          scene::Losses& losses) {
  Diagnostics& diagnostics = losses.diagnostics();
  if (is_tiled_map(entry.file)) {
    const tiled::Document document = read_tiled(entry.file, diagnostics);
    if (!diagnostics.has_errors()) write_tiled(document, file, syntax, sources_, losses);
  } else if (const scene::Scene scene = entry.read(diagnostics); !diagnostics.has_errors()) {
    write_tiled(scene, file, syntax, reader_.images(), sources_, losses);
  }
}

void Converter::write_binary_list(const scene::SceneEntry& entry, const Path& file,
                                  scene::Losses& losses) {
  const scene::Scene scene = entry.read(losses.diagnostics());
  if (losses.diagnostics().has_errors()) return;
  if (!is_editors_list(file, reader_.files())) sources_.release(file);
  const auto own = scene.iol_numbers.value_or(scene::IolNumbers::fixed);
  const Bytes list = scene::write_iol(scene, options_.written_numbers.value_or(own), losses);
  sources_.write(file, list, losses.diagnostics());
}

Path Converter::output_in(const Path& folder, const scene::SceneEntry& entry) const {
  return path_in(folder,
                 fmt::format("{}.{}", scene::as_file_name(entry.name), row_of(format_).name));
}

bool Converter::have_own_outputs(const Path& folder, std::span<const scene::SceneEntry> entries,
                                 Diagnostics& diagnostics) const {
  std::map<Path, Path> sources;
  for (const scene::SceneEntry& entry : entries) {
    const auto [first, is_new] = sources.emplace(output_in(folder, entry), entry.file);
    if (is_new) continue;
    diagnostics.error(Location::in_file(entry.file.string()), "output-clash",
                      "this and '{}' would both be written as '{}'", first->second.string(),
                      first->first.filename().string());
  }
  return sources.size() == entries.size();
}

void Converter::write_project(std::span<const Path> inputs, std::span<scene::Scene> scenes,
                              const Path& root, Diagnostics& diagnostics) {
  if (diagnostics.has_errors()) return;
  scene::Tables shared;
  const Path& first = inputs.front();
  if (reader_.files().is_directory(first) || scene::is_script(first)) {
    shared = reader_.usable_tables(first, diagnostics);
  }
  scene::Losses losses{options_.lossy, diagnostics};
  scene::write_project(std::move(shared), scenes, root, sources_, losses);
}

}  // namespace edkit::convert
