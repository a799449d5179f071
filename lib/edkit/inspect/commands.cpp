#include "edkit/inspect/commands.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "edkit/base/text.hpp"
#include "edkit/inspect/comparison.hpp"
#include "edkit/inspect/dump.hpp"
#include "edkit/inspect/markdown.hpp"
#include "edkit/inspect/pictures.hpp"
#include "edkit/render/render.hpp"
#include "edkit/scene/project/layout.hpp"

namespace edkit::inspect {
namespace {

using formats::Entry;

struct Pair {
  const Entry* before = nullptr;
  const Entry* after = nullptr;
};

/// In the order of `after`, and then those that were removed.
std::vector<Pair> pair_by_name(std::span<const Entry> before, std::span<const Entry> after) {
  std::multimap<std::string, const Entry*> unpaired;
  for (const Entry& entry : before) unpaired.emplace(to_lower(entry.full_name()), &entry);
  std::vector<Pair> pairs;
  for (const Entry& entry : after) {
    const auto old = unpaired.extract(to_lower(entry.full_name()));
    pairs.push_back({old ? old.mapped() : nullptr, &entry});
  }
  for (const auto& [name, entry] : unpaired) pairs.push_back({entry, nullptr});
  return pairs;
}

/// Two folders of maps are paired by name even if each has only one.
bool is_one_of_many(const Entry& entry) {
  return !entry.searched.empty() && !entry.is_scene();
}

bool is_world(const Entry& entry) {
  return entry.world != nullptr;
}

/// A world that names a missing map can still be compared by the others.
std::vector<Entry> find_side(const Path& input, formats::Library& library,
                             Diagnostics& diagnostics) {
  Diagnostics found;
  std::vector<Entry> entries = library.find({&input, 1}, found);
  std::set<std::string> worlds;
  for (Entry& entry : entries) {
    if (!is_world(entry)) continue;
    // Reading may give only the floor that a picture shows.
    entry.read = [world = entry.world](Diagnostics&) { return *world; };
    if (entry.world->holds_its_maps) continue;
    worlds.insert(library.files().name_of(entry.file));
    entry.is_sound = true;
  }
  for (Diagnostic each : found.all()) {
    if (each.id == "missing-file" && worlds.contains(each.location.file)) {
      each.severity = Severity::warning;
    }
    diagnostics.add(std::move(each));
  }
  return entries;
}

/// A migrated project has only the scenes of the old one, whose maps stay where they are.
void leave_out_maps(std::vector<Entry>& side, std::span<const Entry> other, const Path& folder,
                    Diagnostics& diagnostics) {
  if (other.empty() || !std::ranges::all_of(other, &Entry::is_scene) ||
      std::ranges::none_of(side, &Entry::is_scene)) {
    return;
  }
  if (std::erase_if(side, std::not_fn(&Entry::is_scene)) == 0) return;
  diagnostics.add(Severity::note, Location::in_file(folder.string()), "maps-left-out",
                  "only the scenes are compared, since the other side has no maps");
}

/// Where maps lie is compared between two folders, and between two worlds of several maps, whatever
/// those are called. Otherwise a world only stands for its maps.
void settle_worlds(std::vector<Entry>& before, std::vector<Entry>& after, bool are_folders) {
  if (are_folders) return;
  const auto is_named_world = [](const std::vector<Entry>& side) {
    return !side.empty() && is_world(side.back()) && side.back().searched.empty();
  };
  if (is_named_world(before) && is_named_world(after) && before.size() + after.size() > 4) {
    before.back().name = after.back().name;
  } else {
    std::erase_if(before, is_world);
    std::erase_if(after, is_world);
  }
}

bool has_picture(const formats::Document& document) {
  return !std::holds_alternative<formats::ObjectList>(document) &&
         !std::holds_alternative<formats::World>(document);
}

/// Compares one pair of maps after another, and writes all that was asked for.
class DiffJob {
 public:
  DiffJob(formats::Library& library, const DiffOutputs& outputs, Diagnostics& diagnostics)
      : library_(&library),
        outputs_(&outputs),
        diagnostics_(&diagnostics),
        maker_(library, diagnostics),
        art_(library.images()),
        text_(library.files().outputs().create({outputs.text})),
        lines_(*text_) {}

  void add_lone(const Entry& entry, Change change) {
    const std::string_view noun = is_world(entry) ? "world" : "map";
    lines_.add("{} '{}': {}", entry.is_scene() ? "scene" : noun, entry.full_name(),
               name_of(change));
    lines_.take_excerpt();
    ++total_.others;
    reviewed_.push_back({entry.full_name(), change});
  }

  void add_pair(const Entry& before, const Entry& after, std::string prefix) {
    Reviewed map{after.full_name()};
    diagnostics_->attempt([&] {
      const std::size_t lost = maker_.lost();
      const auto sides = maker_.compare(before, after);
      if (!sides) return;
      Marks marks;
      const bool is_drawn = outputs_->picture || outputs_->review;
      map.found = DiffWriter{lines_, std::move(prefix), art_, is_drawn ? &marks : nullptr}.compare(
          sides->before, sides->after);
      map.found.others += maker_.lost() - lost;
      map.change = Change::changed;
      if (outputs_->review && map.found.any()) map.picture = write_both(after, *sides, marks);
      if (outputs_->picture) write_marked(sides->new_document, std::move(marks));
    });
    map.list = lines_.take_excerpt();
    total_ += map.found;
    if (!map.change || map.found.any()) reviewed_.push_back(std::move(map));
  }

  Differences finish() {
    lines_.close();
    if (outputs_->review) {
      library_->files().outputs().write({*outputs_->review / "summary.md", Naming::derived},
                                        markdown_of(reviewed_), Seal::xml);
    }
    return total_;
  }

 private:
  void write_marked(const formats::Document& document, Marks marks) {
    if (!has_picture(document)) {
      throw InputError({}, "no-picture", "this has no picture; compare scenes or maps instead");
    }
    map::Map map = library_->to_map(document, *diagnostics_);
    if (diagnostics_->has_errors()) return;
    draw_marks(std::move(marks), Side::both, map);
    const auto output = library_->files().outputs().create({*outputs_->picture}, Seal::png);
    render::write_png(std::move(map), {}, {.threads = outputs_->threads}, *output, *diagnostics_);
    output->close();
  }

  /// Returns the picture's path in the review. A map that cannot be drawn has none, since the
  /// review is of use without it. The warnings of drawing are for `check` to give.
  Path write_both(const Entry& entry, const Sides& sides, const Marks& marks) {
    if (!has_picture(sides.old_document) || !has_picture(sides.new_document)) return {};
    Diagnostics found;
    image::Image both;
    found.attempt([&] {
      map::Map before = library_->to_map(sides.old_document, found);
      map::Map after = library_->to_map(sides.new_document, found);
      if (!found.has_errors())
        both = before_and_after(std::move(before), std::move(after), marks, found);
    });
    if (found.has_errors()) {
      const auto fault = std::ranges::find(found.all(), Severity::error, &Diagnostic::severity);
      diagnostics_->warning(fault->location, "no-picture", "'{}' gets no picture: {}",
                            entry.full_name(), fault->message);
      return {};
    }
    const std::string name = entry.is_scene() ? scene::as_file_name(entry.name) : entry.name;
    Path picture = entry.folder / (name + ".png");
    library_->files().outputs().write({*outputs_->review / picture, Naming::derived},
                                      render::encode_png(both), Seal::png);
    return picture;
  }

  formats::Library* library_;
  const DiffOutputs* outputs_;
  Diagnostics* diagnostics_;
  ContentsMaker maker_;
  ArtComparer art_;
  std::unique_ptr<Output> text_;
  Lines lines_;
  std::vector<Reviewed> reviewed_;
  Differences total_;
};

}  // namespace

void dump(const Path& input, const Path& output, image::ImageCache& images,
          formats::Options options, Diagnostics& diagnostics) {
  options.follow_references = false;
  options.keep_worlds = input.ends_with(".world");
  formats::Library library{images, std::move(options)};
  ContentsMaker maker{library, diagnostics};
  const auto file = images.files().outputs().create({output});
  Lines lines{*file};
  for (const Entry& entry : library.find({&input, 1}, diagnostics)) {
    diagnostics.attempt([&] {
      const auto document = entry.read_sound(diagnostics);
      if (!document) return;
      if (!entry.searched.empty() && !entry.is_scene()) lines.add("file '{}'", entry.full_name());
      write_dump(maker.contents_of(*document, library.options().flips.has_value()), lines);
    });
  }
  lines.close();
}

Differences diff(const Path& before, const Path& after, const DiffOutputs& outputs,
                 image::ImageCache& images, formats::Options options, Diagnostics& diagnostics) {
  options.scenes.neighbours = {before, after};
  options.keep_worlds = true;
  options.maps_in_projects = true;
  options.output_folder = outputs.review;
  formats::Library library{images, std::move(options)};
  std::vector<Entry> old_maps = find_side(before, library, diagnostics);
  std::vector<Entry> new_maps = find_side(after, library, diagnostics);
  leave_out_maps(old_maps, new_maps, before, diagnostics);
  leave_out_maps(new_maps, old_maps, after, diagnostics);
  const bool are_folders =
      images.files().is_directory(before) && images.files().is_directory(after);
  settle_worlds(old_maps, new_maps, are_folders && !outputs.picture);
  // An empty folder has had its error, and a run that keeps going lists the other one.
  if (!are_folders && (old_maps.empty() || new_maps.empty())) return {};
  if (outputs.picture && (old_maps.size() > 1 || new_maps.size() > 1)) {
    throw InputError({}, "many-scenes",
                     "a picture shows one scene or map; choose it with --scene, or give --out-dir");
  }

  DiffJob job{library, outputs, diagnostics};
  if (old_maps.size() == 1 && new_maps.size() == 1 &&
      !(is_one_of_many(old_maps.front()) && is_one_of_many(new_maps.front()))) {
    job.add_pair(old_maps.front(), new_maps.front(), "");
    return job.finish();
  }
  for (const auto& [old, now] : pair_by_name(old_maps, new_maps)) {
    if (old == nullptr) {
      job.add_lone(*now, Change::added);
    } else if (now == nullptr) {
      job.add_lone(*old, Change::removed);
    } else {
      job.add_pair(*old, *now, now->full_name() + ": ");
    }
  }
  return job.finish();
}

}  // namespace edkit::inspect
