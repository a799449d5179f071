#include "edkit/inspect/diff/pairing.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "edkit/base/text.hpp"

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

bool is_world(const Entry& entry) {
  return entry.world != nullptr;
}

/// A world that names a missing map can still be compared by the others.
std::vector<Entry> find_side(const Path& input, formats::Loader& loader, Diagnostics& diagnostics) {
  Diagnostics found;
  std::vector<Entry> entries = loader.find({&input, 1}, found);
  std::set<std::string> worlds;
  for (Entry& entry : entries) {
    if (!is_world(entry)) continue;
    // Reading may give only the floor that a picture shows.
    entry.read = [world = entry.world](Diagnostics&) { return *world; };
    if (entry.world->holds_its_maps) continue;
    worlds.insert(loader.files().name_of(entry.file));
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

/// Two worlds of several maps are compared by where those lie, whatever the worlds are called. Any
/// other world only stands for its maps.
void settle_worlds(std::vector<Entry>& before, std::vector<Entry>& after) {
  const auto is_named_world = [](const std::vector<Entry>& side) {
    return !side.empty() && is_world(side.back()) && side.back().searched.empty();
  };
  // Each side lists its world after its maps.
  const bool has_several = before.size() + after.size() > 4;
  if (is_named_world(before) && is_named_world(after) && has_several) {
    before.back().name = after.back().name;
  } else {
    std::erase_if(before, is_world);
    std::erase_if(after, is_world);
  }
}

}  // namespace

Pairing pair_inputs(const Path& before, const Path& after, bool for_picture,
                    formats::Loader& loader, Diagnostics& diagnostics) {
  std::vector<Entry> old_maps = find_side(before, loader, diagnostics);
  std::vector<Entry> new_maps = find_side(after, loader, diagnostics);
  const bool are_folders =
      loader.files().is_directory(before) && loader.files().is_directory(after);
  leave_out_maps(old_maps, new_maps, before, diagnostics);
  // A migration adds no maps, so those that only the new folder has are a real change.
  if (!are_folders) leave_out_maps(new_maps, old_maps, after, diagnostics);
  if (!are_folders || for_picture) settle_worlds(old_maps, new_maps);
  // An empty folder has had its error, and a run that keeps going lists the other one.
  if (!are_folders && (old_maps.empty() || new_maps.empty())) return {};
  if (for_picture && (old_maps.size() > 1 || new_maps.size() > 1)) {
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
