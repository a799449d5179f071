#include "edkit/inspect/commands.hpp"

#include <map>

#include "edkit/base/text.hpp"
#include "edkit/inspect/comparison.hpp"
#include "edkit/inspect/dump.hpp"
#include "edkit/render/render.hpp"

namespace edkit::inspect {
namespace {

using formats::Entry;

void write_picture(const formats::Document& document, Marks marks, const DiffOutputs& outputs,
                   formats::Library& library, Diagnostics& diagnostics) {
  if (std::holds_alternative<formats::ObjectList>(document)) {
    throw InputError({}, "no-picture", "an object list has no picture; compare the scenes instead");
  }
  map::Map map = library.to_map(document, diagnostics);
  if (diagnostics.has_errors()) return;
  draw_marks(std::move(marks), map);
  const auto output = library.files().outputs().create({*outputs.picture}, Seal::png);
  render::write_png(std::move(map), {}, {.threads = outputs.threads}, *output, diagnostics);
  output->close();
}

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
bool is_one_of_many(std::span<const Entry> entries) {
  return entries.size() > 1 || (!entries.front().searched.empty() && !entries.front().is_scene());
}

}  // namespace

void dump(const Path& input, const Path& output, image::ImageCache& images,
          formats::Options options, Diagnostics& diagnostics) {
  options.follow_references = false;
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
  formats::Library library{images, std::move(options)};
  const std::vector<Entry> old_maps = library.find({&before, 1}, diagnostics);
  const std::vector<Entry> new_maps = library.find({&after, 1}, diagnostics);
  if (old_maps.empty() || new_maps.empty()) return {};
  const bool is_several = old_maps.size() > 1 || new_maps.size() > 1;
  if (outputs.picture && is_several) {
    throw InputError({}, "many-scenes", "a picture shows one scene or map; choose it with --scene");
  }
  const bool by_name = is_several || (is_one_of_many(old_maps) && is_one_of_many(new_maps));

  ContentsMaker maker{library, diagnostics};
  const auto text = images.files().outputs().create({outputs.text});
  Marks marks;
  DiffWriter writer{*text, outputs.picture ? &marks : nullptr};
  for (const auto& [old, now] : by_name ? pair_by_name(old_maps, new_maps)
                                        : std::vector{Pair{old_maps.data(), new_maps.data()}}) {
    const Entry& entry = now != nullptr ? *now : *old;
    if (old == nullptr || now == nullptr) {
      writer.lone(entry.is_scene() ? "scene" : "map", entry.full_name(),
                  now != nullptr ? Change::added : Change::removed);
      continue;
    }
    diagnostics.attempt([&, old = old] {
      const auto sides = maker.compare(*old, entry);
      if (!sides) return;
      writer.compare(sides->before, sides->after, by_name ? entry.full_name() + ": " : "");
      if (outputs.picture)
        write_picture(sides->shown, std::move(marks), outputs, library, diagnostics);
    });
  }
  Differences found = writer.finish();
  found.others += maker.lost();
  return found;
}

}  // namespace edkit::inspect
