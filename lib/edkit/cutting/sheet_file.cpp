#include "edkit/cutting/sheet_file.hpp"

#include <algorithm>
#include <cstdint>
#include <set>
#include <string>
#include <utility>

#include "edkit/cutting/sheet_record.hpp"
#include "edkit/image/decode.hpp"
#include "edkit/map/tiling.hpp"
#include "edkit/tiled/paths.hpp"

namespace edkit::cutting {
namespace {

SheetRecord record_of(const Result& cut, const Path& sheet, std::span<const Destination> maps,
                      const Files& files) {
  SheetRecord record{cut.tile, static_cast<std::uint32_t>(cut.tile_count)};
  for (const Destination& map : maps) {
    if (files.kind(map.path) == FileKind::stream) continue;
    record.maps.insert(tiled::reference_to(map.path, sheet, files));
  }
  return record;
}

/// The maps of `old` that still exist, and that this run does not write again.
std::set<std::string> other_maps(const SheetRecord& old, const Path& sheet,
                                 std::span<const Destination> maps, const Files& files) {
  std::set<std::string> written;
  for (const Destination& map : maps) written.insert(files.identity(map.path));
  std::set<std::string> others = old.maps;
  std::erase_if(others, [&](const std::string& name) {
    const Path map = tiled::resolve(name, sheet);
    return !files.is_file(map) || written.contains(files.identity(map));
  });
  return others;
}

/// Whether each tile of an old sheet has the same number, place and pixels in the new one.
bool keeps_tiles(const Result& cut, const SheetRecord& old, ByteView old_file, const Path& sheet) {
  if (old.tile != cut.tile || old.tile_count > cut.tile_count) return false;
  const Location where = Location::in_file(sheet.string());
  const image::Image before = image::decode(old_file, where);
  const image::Image after = image::decode(cut.sheet, where);
  const map::Tiling tiling{.tile = cut.tile};
  for (std::uint32_t tile = 0; tile < old.tile_count; ++tile) {
    const image::Rect place = tiling.rect_of(tile, after.size());
    if (intersection(place, before.bounds()) != place) return false;
    if (place.y > 0 && before.width() != after.width()) return false;
    for (int y = place.y; y < place.bottom(); ++y) {
      const auto row_in = [&](const image::Image& pixels) {
        return pixels.row(y).subspan(place.x, place.width);
      };
      if (!std::ranges::equal(row_in(before), row_in(after))) return false;
    }
  }
  return true;
}

}  // namespace

void write_sheet(const Result& cut, const Path& sheet, std::span<const Destination> maps,
                 bool is_forced, Files& files, Diagnostics& diagnostics) {
  SheetRecord record = record_of(cut, sheet, maps, files);
  files.lock(files.absolute(sheet).parent_path());
  const Bytes old_file = files.peek(sheet);
  const SheetRecord old = record_in(old_file).value_or(SheetRecord{});
  std::set<std::string> others = other_maps(old, sheet, maps, files);
  if (!others.empty() && keeps_tiles(cut, old, old_file, sheet)) {
    record.maps.merge(std::exchange(others, {}));
  }
  for (const std::string& name : others) {
    const std::string map = tiled::resolve(name, sheet).string();
    const Location where = Location::in_file(sheet.string());
    if (is_forced) {
      diagnostics.add(Severity::note, where, "replaced",
                      fmt::format("--force changes the tiles that '{}' uses", map));
    } else {
      diagnostics.error(where, "sheet-in-use",
                        "this run would change the tiles that '{}' uses; cut all the pictures in "
                        "one run, or add to the sheet with --base",
                        map);
    }
  }
  // An artist's sheet is a source, which a slip for --base must not replace.
  files.outputs().write({sheet, Naming::derived}, with_record(cut.sheet, record), Seal::png);
}

void extend_sheet(const Result& cut, const Path& sheet, std::span<const Destination> maps,
                  Files& files) {
  SheetRecord record = record_of(cut, sheet, maps, files);
  const auto old = record_in(files.peek(sheet));
  if (old) record.maps.merge(other_maps(*old, sheet, maps, files));
  if (cut.differs_from_base || (old && !std::ranges::includes(old->maps, record.maps))) {
    files.outputs().edit(sheet, text_of(with_record(cut.sheet, record)));
  }
}

}  // namespace edkit::cutting
