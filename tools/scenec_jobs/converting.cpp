#include "scenec_jobs/converting.hpp"

#include <algorithm>
#include <map>

#include "cli/endings.hpp"
#include "edkit/base/text.hpp"
#include "edkit/formats/converter.hpp"
#include "edkit/formats/targets.hpp"
#include "edkit/formats/tiled_files.hpp"
#include "edkit/scene/iol.hpp"
#include "edkit/ship/packer.hpp"

namespace edkit::scenec {
namespace {

using cli::UsageError;
using formats::Entry;
using formats::OutputFormat;

bool writes_to_stream(const Arguments& arguments, const Files& files) {
  return !arguments.out_dir && files.kind(arguments.output.value_or("-")) == FileKind::stream;
}

/// The format that the command names. JSON is a compiled scene, unless the job `needs_tiled`.
const OutputFormat& named_format(const Arguments& arguments, const Converting& converting,
                                 bool needs_tiled, const Files& files) {
  const Path output = arguments.output.value_or("-");
  const auto* by_ending = formats::output_format_of(output);
  if (needs_tiled && output.ends_with(".xml")) by_ending = formats::output_format_named("tmx");
  const auto* format =
      converting.format ? formats::output_format_named(*converting.format) : by_ending;
  if (format == nullptr && arguments.output && !writes_to_stream(arguments, files)) {
    throw UsageError(
        "the ending of '{}' names no format that scenec writes; use .{}, or give --format{}",
        output.string(), join(formats::output_format_names(), ", ."),
        output.ends_with(".png") ? "; stm2png draws pictures" : "");
  }
  if (format != nullptr && format->name != "json") return *format;
  return *formats::output_format_named(needs_tiled ? "tmj" : "json");
}

/// The format for inputs of one kind, which the options must suit.
const OutputFormat& output_format(const Arguments& arguments, const Converting& converting,
                                  std::string_view kind, const Files& files) {
  const bool is_map = kind == "map";
  const OutputFormat& named =
      named_format(arguments, converting, converting.pack || !is_map, files);
  const OutputFormat* format = formats::counterpart_of(named, kind);
  const Path output = arguments.output.value_or("-");
  const auto* by_ending = formats::output_format_of(output);
  if (format == nullptr || (format != &named && (is_map || by_ending == &named))) {
    const auto ending_in = [&](const char* map_format) {
      return formats::counterpart_of(*formats::output_format_named(map_format), kind)->ending();
    };
    throw UsageError("a {} cannot be written as {}; Tiled's endings for it are {} and {}", kind,
                     named.ending(), ending_in("tmx"), ending_in("tmj"));
  }
  const std::string ending = format->ending();
  const std::string_view other_ending =
      format->other_ending.empty() ? ending : format->other_ending;
  if (by_ending != nullptr && by_ending != format && !output.ends_with(other_ending)) {
    throw UsageError(
        "the ending of '{}' contradicts --format {}; leave that out, or end the name in {}",
        output.string(), format->name, ending);
  }
  cli::check_ending(output, {ending, other_ending}, files);

  if ((format->name == "scn.f" || converting.pack) && writes_to_stream(arguments, files)) {
    throw UsageError("a {} comes with other files, so give -o FILE or --out-dir DIR",
                     converting.pack ? "packed map" : "script");
  }
  if (converting.pack && (!format->notation || !is_map)) {
    throw UsageError("--pack is for maps in .tmj, .tmx or .lua; leave it out");
  }
  if (converting.embed &&
      (format->name == "scn.f" || format->name == "iol" || kind == "template")) {
    throw UsageError("--embed does nothing for {} files; leave it out", ending);
  }
  if (converting.iol_write && format->name != "iol") {
    throw UsageError("--iol-write is for .iol files; leave it out, or give --format iol");
  }
  return *format;
}

/// To a user of Tiled, JSON is Tiled's JSON, which would lose nothing.
void point_to_tiled_json(Diagnostics& diagnostics) {
  const auto is_refused_loss = [](const Diagnostic& each) {
    return each.id == "loss" && each.severity == Severity::error;
  };
  if (std::ranges::none_of(diagnostics.all(), is_refused_loss)) return;
  diagnostics.add(Severity::note, {}, "loss",
                  "JSON means a compiled VFXLand scene; for Tiled's JSON, give --format tmj");
}

/// Takes entries of one kind to their outputs.
class Writing {
 public:
  Writing(formats::Loader& loader, const OutputFormat& format, const Converting& converting,
          cli::Job& job)
      : loader_(&loader),
        format_(&format),
        converting_(&converting),
        converter_(loader, format,
                   {converting.embed,
                    converting.iol_write ? scene::iol_numbers_named(converting.iol_write)
                                         : loader.options().scenes.iol_numbers,
                    converting.lossy}),
        job_(&job) {}

  void to_file(const Entry& entry, const Destination& target) {
    if (converting_->pack) {
      pack({&entry, 1}, {&target, 1}, target.path.parent_path());
    } else {
      converter_.write(entry, target, job_->diagnostics());
    }
  }

  void to_folder(std::vector<Entry> entries, const Path& folder) {
    const auto is_map = [](const Entry& entry) { return !entry.world; };
    std::vector<Entry> worlds;
    std::ranges::remove_copy_if(entries, std::back_inserter(worlds), is_map);
    std::erase_if(entries, std::not_fn(is_map));

    auto targets =
        targets_in(folder, format_->ending(), entries, job_->files(), job_->diagnostics());
    if (format_->name == "scn.f") {
      write_project(entries, targets, folder);
    } else if (converting_->pack) {
      pack(entries, targets, folder);
    } else {
      for_each_output(targets, [&](std::size_t i, Diagnostics& found) {
        converter_.write(entries[i], targets[i], found);
      });
    }
    if (!worlds.empty()) write_worlds(std::move(worlds), entries, targets, folder);
  }

 private:
  /// Passes over the outputs that have failed before, and remembers those that fail now.
  void for_each_output(std::span<const Destination> targets,
                       const std::function<void(std::size_t, Diagnostics&)>& work) {
    outcomes_.resize(targets.size());
    job_->for_each_output(targets, [&](std::size_t i, Diagnostics& found) {
      if (outcomes_[i] == Outcome::failed) return;
      found.attempt([&] { work(i, found); });
      if (job_->fails(found)) outcomes_[i] = Outcome::failed;
    });
  }

  void write_project(std::span<const Entry> entries, std::span<const Destination> targets,
                     const Path& root) {
    std::vector<std::optional<scene::Scene>> scenes(entries.size());
    for_each_output(targets, [&](std::size_t i, Diagnostics& found) {
      scenes[i] = converter_.read_scene(entries[i], found);
      if (job_->fails(found)) scenes[i].reset();
    });
    if (job_->may_write()) converter_.write_project(entries, scenes, root, job_->diagnostics());
  }

  void pack(std::span<const Entry> entries, std::span<const Destination> targets,
            const Path& folder) {
    ship::Packer packer{targets, folder, *format_->notation, loader_->tiled_options(),
                        loader_->images()};
    for_each_output(targets, [&](std::size_t i, Diagnostics& found) {
      auto map = converter_.read_map(entries[i], found);
      if (map) packer.add(i, std::move(*map), found);
      if (job_->fails(found)) packer.remove(i);
    });
    if (!job_->may_write()) return;
    packer.write_images(job_->threads());
    for_each_output(targets, [&](std::size_t i, Diagnostics& found) {
      Losses losses{converting_->lossy, found};
      if (packer.has(i)) packer.write_map(i, losses);
    });
    job_->review_outputs();
    if (job_->may_write()) job_->say_last(packer.summary());
  }

  /// A world is written only if all of its maps are.
  void write_worlds(std::vector<Entry> worlds, std::span<const Entry> entries,
                    std::span<const Destination> targets, const Path& folder) {
    std::vector<Entry> maps;
    std::vector<Destination> outputs;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (outcomes_[i] == Outcome::failed) continue;
      maps.push_back(entries[i]);
      outputs.push_back(targets[i]);
    }
    for (Entry& world : worlds) world.name = world.file.stem().string();
    const auto names = targets_in(folder, ".world", worlds, job_->files(), job_->diagnostics());
    job_->for_each_output(names, [&](std::size_t i, Diagnostics& /*found*/) {
      if (worlds[i].is_sound) converter_.write_world(*worlds[i].world, names[i], maps, outputs);
    });
  }

  /// Not a `bool`, since threads set the items of one vector.
  enum class Outcome : std::uint8_t { sound, failed };

  formats::Loader* loader_;
  const OutputFormat* format_;
  const Converting* converting_;
  formats::Converter converter_;
  cli::Job* job_;
  std::vector<Outcome> outcomes_;
};

}  // namespace

Converting Converting::declare(cli::Tool& tool) {
  tool.section("Converting");
  return {
      tool.choice("--format", formats::output_format_names(),
                  "The format to write; the default is json"),
      tool.flag("--embed", "Make the output stand alone, but for its images"),
      tool.flag("--pack", "As --embed, with shared atlases of the tiles in use"),
      tool.choice("--iol-write", scene::iol_number_names(),
                  "The numbers in the .iol files written"),
      tool.flag("--lossy", "Drop what the format cannot hold, and list it"),
  };
}

void convert_inputs(const Arguments& arguments, const Converting& converting,
                    formats::Options options, cli::Job& job) {
  Files& files = job.files();
  std::map<std::string_view, std::vector<Path>> inputs;
  for (const Path& input : arguments.input_paths()) {
    inputs[formats::kind_of_input(input, files)].push_back(input);
  }
  std::map<std::string_view, const OutputFormat*> outputs;
  for (const auto& [kind, paths] : inputs) {
    outputs[kind] = &output_format(arguments, converting, kind, files);
  }
  const bool may_be_layers = options.sheet && inputs.size() == 1 && inputs.contains("map");
  if (arguments.inputs.size() > 1 && !arguments.out_dir && !may_be_layers) {
    throw UsageError("several inputs need --out-dir DIR");
  }
  if (const auto maps = inputs.find("map"); maps != inputs.end()) {
    options.scenes.needs = outputs["map"]->needs;
    options.maps_in_projects = converting.pack || (converting.embed && outputs["map"]->notation) ||
                               outputs["map"]->name == "lua";
    // A folder stands for its maps alone: a world in it may reach outside, or be out of date.
    const auto is_folder = [&](const Path& input) { return files.is_directory(input); };
    const auto is_world = [](const Path& input) { return input.ends_with(".world"); };
    options.keep_worlds = arguments.out_dir && outputs["map"]->notation &&
                          (std::ranges::none_of(maps->second, is_folder) ||
                           std::ranges::any_of(maps->second, is_world));
    // A packed folder is the whole game, so it gets the worlds that are sound.
    const auto is_output = [&](const Path& input) {
      return files.identity(input) == files.identity(*arguments.out_dir);
    };
    options.only_whole_worlds = converting.pack && arguments.out_dir && !options.keep_worlds &&
                                std::ranges::none_of(maps->second, is_output);
    options.keep_worlds |= options.only_whole_worlds;
  }
  options.needs_sheet = true;
  options.output_folder = arguments.out_dir;

  image::ImageCache images{files};
  formats::Loader loader{images, std::move(options)};
  for (const auto& [kind, paths] : inputs) {
    std::vector<Entry> entries;
    if (kind != "map") {
      for (const Path& path : paths) entries.push_back(part_entry(loader, path, kind));
    } else if (arguments.out_dir) {
      entries = loader.find(paths, job.diagnostics());
    } else if (auto entry = loader.find_one(paths, job.diagnostics())) {
      entries.push_back(std::move(*entry));
    }
    Writing writing{loader, *outputs[kind], converting, job};
    if (arguments.out_dir) {
      writing.to_folder(std::move(entries), *arguments.out_dir);
    } else if (!entries.empty()) {
      writing.to_file(entries.front(), {arguments.output.value_or("-")});
    }
  }
  loader.warn_of_unused_sheet(job.diagnostics());
  if (!converting.format && outputs.contains("map") && outputs["map"]->name == "json") {
    point_to_tiled_json(job.diagnostics());
  }
}

}  // namespace edkit::scenec
