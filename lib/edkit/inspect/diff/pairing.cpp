#include <functional>

#include "edkit/base/text.hpp"
#include "edkit/inspect/diff/steps.hpp"

namespace edkit::inspect {
namespace {

using formats::Entry;

std::vector<Pair> pair_by_name(std::span<const Entry> before, std::span<const Entry> after) {
  std::multimap<std::string, const Entry*> unpaired;
  for (const Entry& entry : before) unpaired.emplace(to_lower(entry.full_name()), &entry);
  std::vector<Pair> pairs;
  for (const Entry& entry : after) {
    const auto old = unpaired.extract(to_lower(entry.full_name()));
    pairs.push_back({old ? std::optional{*old.mapped()} : std::nullopt, entry});
  }
  for (const auto& [name, entry] : unpaired) pairs.push_back({*entry, std::nullopt});
  return pairs;
}

/// A world that names a missing map can still be compared by its other maps.
std::vector<Entry> find_side(const Path& input, bool may_be_empty, formats::Loader& loader,
                             Diagnostics& diagnostics) {
  Diagnostics found;
  std::vector<Entry> entries = loader.find({&input, 1}, found);
  std::set<std::string> worlds;
  for (Entry& entry : entries) {
    if (!entry.world) continue;
    // The faults of the world are reported below.
    entry.read = [world = entry.world](Diagnostics&) { return *world; };
    if (entry.world->holds_its_maps) continue;
    worlds.insert(loader.files().name_of(entry.file));
    entry.is_valid = true;
    found.merge(entry.world->faults);
  }
  for (Diagnostic each : found.all()) {
    // A folder whose maps have all been deleted differs from the other folder.
    if (each.id == "no-scene" && may_be_empty && !loader.options().name) continue;
    if (each.id == "missing-file" && worlds.contains(each.location.file)) {
      each.severity = Severity::warning;
    }
    diagnostics.add(std::move(each));
  }
  return entries;
}

/// Two worlds that are both inputs are compared with each other, whatever they are called. Any
/// other world only stands for its maps.
void settle_worlds(std::vector<Entry>& before, std::vector<Entry>& after) {
  const auto is_named_world = [](const std::vector<Entry>& side) {
    return !side.empty() && side.back().world && side.back().searched.empty();
  };
  // Each side lists its world after its maps.
  if (is_named_world(before) && is_named_world(after)) {
    before.back().name = after.back().name;
  } else {
    std::erase_if(before, std::mem_fn(&Entry::is_world));
    std::erase_if(after, std::mem_fn(&Entry::is_world));
  }
}

}  // namespace

Pairing pair_inputs(const Path& before, const Path& after, bool for_picture,
                    formats::Loader& loader, Diagnostics& diagnostics) {
  const bool are_folders =
      loader.files().is_directory(before) && loader.files().is_directory(after);
  std::vector<Entry> old_maps = find_side(before, are_folders, loader, diagnostics);
  std::vector<Entry> new_maps =
      find_side(after, are_folders && !old_maps.empty(), loader, diagnostics);
  if (!are_folders || for_picture) settle_worlds(old_maps, new_maps);
  if (!are_folders && (old_maps.empty() || new_maps.empty())) return {};
  const auto has_several_maps = [](const std::vector<Entry>& side) {
    return std::ranges::count(side, false, &Entry::is_world) > 1;
  };
  if (for_picture && (has_several_maps(old_maps) || has_several_maps(new_maps))) {
    throw InputError({}, "many-scenes",
                     "a picture shows one scene or map; choose it with --scene, or give --out-dir");
  }
  // Two folders of maps are paired by name even if each has only one.
  if (old_maps.size() == 1 && new_maps.size() == 1 &&
      !(old_maps.front().is_map_in_folder() && new_maps.front().is_map_in_folder())) {
    return {{{old_maps.front(), new_maps.front()}}};
  }
  return {pair_by_name(old_maps, new_maps), true};
}

}  // namespace edkit::inspect
