#include <algorithm>

#include "edkit/base/limits.hpp"
#include "edkit/base/text.hpp"
#include "edkit/map/stm.hpp"
#include "edkit/merge/node.hpp"
#include "edkit/merge/patch.hpp"
#include "edkit/tiled/decoded.hpp"
#include "edkit/tiled/foreign/map_builder.hpp"
#include "edkit/tiled/reader.hpp"
#include "edkit/tiled/syntax/syntax.hpp"

namespace edkit::merge {
namespace {

using tiled::Element;

constexpr std::string_view stm_start = "STMP";
constexpr std::size_t stm_header = 8;

struct Version {
  std::string bytes;
  tiled::Document document;

  bool is_stm() const { return bytes.starts_with(stm_start); }
};

/// The reader makes animations of some old properties. The file has only the properties.
void drop_implied_animations(Element& element) {
  std::erase_if(element.children, [](const Element& child) {
    return child.name == "animation" && child.at.text() == "properties";
  });
  for (Element& child : element.children) drop_implied_animations(child);
}

/// A map of one layer, whose gids are the words of the file plus one. So an empty cell is 0.
Element stm_tree(std::string_view bytes, image::Size size) {
  std::vector<tiled::Gid> gids(size.area());
  for (std::size_t i = 0; i < gids.size(); ++i)
    gids[i] = load_le32(bytes_of(bytes), stm_header + (4 * i)) + 1;
  Element root{"map"};
  root.set("width", size.width).set("height", size.height).set("tilewidth", 1).set("tileheight", 1);
  Element& layer = root.add("layer").set("width", size.width).set("height", size.height);
  tiled::store_cells(layer.add("data"), size, std::move(gids));
  return root;
}

std::string stm_text(const tiled::Document& merged, const Version& ours) {
  const tiled::Cells& cells = *merged.layers.front().cells;
  Bytes bytes{stm_start.begin(), stm_start.end()};
  append_le16(bytes, static_cast<std::uint16_t>(cells.bounds().width));
  append_le16(bytes, static_cast<std::uint16_t>(cells.bounds().height));
  for (const tiled::Gid gid : cells.read(cells.bounds())) append_le32(bytes, gid - 1);
  return std::string{text_of(bytes)} +
         ours.bytes.substr(stm_header + (4 * ours.document.size.area()));
}

/// Reads no other file, since Git's temporary files do not lie beside the map.
tiled::Document read_version(const Version& version, const Path& path, Files& files,
                             Diagnostics& found) {
  const tiled::ReadOptions alone{.follow_references = false};
  if (version.is_stm()) {
    return read_tree(stm_tree(version.bytes, map::StmWords{files, path}.size()), path, files, found,
                     alone);
  }
  const auto source =
      std::make_shared<const Source>(files.name_of(path), tiled::to_utf8(version.bytes));
  Element root = tiled::parse(*source);
  if (!tiled::is_root(root.name)) {
    throw InputError(Location::in_file(source->name()), "tiled-syntax",
                     "this is not a Tiled map, tileset or template");
  }
  normalise(root, tiled::syntax_of(*source), found);
  drop_implied_animations(root);
  tiled::Document document =
      root.name == "map" ? read_tree(std::move(root), path, files, found, alone)
                         : tiled::Document{.root = std::make_shared<Element>(std::move(root))};
  document.sources.push_back(source);
  return document;
}

void warn_of(const Conflict& conflict, const Location& our_file, Diagnostics& diagnostics) {
  // Long values are shown from shortly before the first difference.
  constexpr std::size_t longest = 200;
  const std::string_view base = conflict.base;
  const std::string& changed = conflict.ours == "none" ? conflict.theirs : conflict.ours;
  const auto alike =
      static_cast<std::size_t>(std::ranges::mismatch(base, changed).in1 - base.begin());
  const std::size_t start = alike > longest / 2 ? base.rfind(' ', alike - (longest / 4)) + 1 : 0;
  const auto shown = [&](std::string_view value) {
    const bool skips = start != 0 && value.starts_with(base.substr(0, start));
    return (skips ? "..." : "") + shortened(value.substr(skips ? start : 0), longest);
  };
  diagnostics.warning(conflict.at ? conflict.at : our_file, "merge-conflict",
                      "both sides changed {}: base has {}; ours has {}; theirs has {}",
                      conflict.subject, shown(base), shown(conflict.ours), shown(conflict.theirs));
}

/// Takes the next id from a counter of the map, if the map has that counter.
void give_id(Element& element, std::string_view counter, Element& map) {
  const auto id = parse_integer(map.get(counter));
  if (!id || *id >= INT32_MAX) return;
  element.set("id", *id);
  map.replace(counter, std::to_string(*id + 1));
}

/// A map gets a layer with an object at each conflict. Other files can only have a property.
void add_markers(const std::vector<Conflict>& conflicts, image::Size cell, Element& root) {
  if (root.name != "map") {
    std::string lines;
    for (const Conflict& each : conflicts)
      lines += fmt::format("{}: theirs has {}\n", each.subject, each.theirs);
    Element* object = root.child("object");
    add_property(object != nullptr ? *object : root, marker_property, "string", trim(lines));
    return;
  }
  Element layer{"objectgroup"};
  give_id(layer.set("color", "#ff00ff"), "nextlayerid", root);
  layer.set("name", "MERGE CONFLICTS");
  int row = 0;
  for (const Conflict& conflict : conflicts) {
    const image::Rect area =
        conflict.area ? *conflict.area : image::Rect{0, std::min(row, limits::tiled_coordinate)};
    if (!conflict.area && row < limits::tiled_coordinate) row += cell.height;
    Element& marker = layer.add("object");
    give_id(marker, "nextobjectid", root);
    marker.set("name", "CONFLICT").set("x", area.x).set("y", area.y);
    marker.set("width", std::max(area.width, cell.width))
        .set("height", std::max(area.height, cell.height));
    add_property(marker, "base", "string", conflict.base);
    add_property(marker, marker_property, "string", conflict.subject);
    add_property(marker, "ours", "string", conflict.ours);
    add_property(marker, "theirs", "string", conflict.theirs);
  }
  root.children.push_back(std::move(layer));
}

std::string tiled_text(const Element& merged, const Three<Version>& versions) {
  const Element& before = *versions.ours.document.root;
  const Source& source = *before.at.source;
  if (tiled::syntax_of(source) == tiled::Syntax::json) {
    return std::string{source.byte_order_mark()} + patch_json(before, merged);
  }
  if (tiled::syntax_of(*versions.theirs.document.sources.front()) == tiled::Syntax::json) {
    tiled::write_tmx(merged, refuse_at);
  }
  std::string text = std::string{source.byte_order_mark()} + patch_tmx(before, merged);
  if (!tiled::needs_transcoding(versions.ours.bytes)) return text;
  if (text.ends_with(source.text())) return versions.ours.bytes;
  if (versions.ours.bytes.find('\0') != std::string::npos) {
    refuse_at(Location::in_file(source.name()), "the file is in UTF-16; save it as UTF-8");
  }
  std::string latin1;
  for (const char32_t c : decode_utf8(text)) {
    latin1 +=
        c <= 0xFF ? std::string(1, static_cast<char>(c)) : fmt::format("&#{};", std::uint32_t{c});
  }
  return latin1;
}

/// Two valid edits can add up to a file that is not valid.
void check_result(const std::string& text, const Path& ours, Files& files) {
  Diagnostics found;
  found.attempt([&] { read_version({text}, ours, files, found); });
  if (const Diagnostic* error = found.first_error()) {
    refuse_at(Location::in_file(files.name_of(ours)), "with both changes, " + error->message);
  }
}

}  // namespace

std::size_t merge_files(const Path& base, const Path& ours, const Path& theirs, const Path& result,
                        Files& files, Diagnostics& diagnostics) {
  Diagnostics found;
  const auto read = [&](const Path& path, bool may_be_empty) {
    Version version;
    found.attempt([&] {
      version.bytes = text_of(files.read(path));
      if (version.bytes.empty() && may_be_empty) return;
      version.document = read_version(version, path, files, found);
    });
    return version;
  };
  Three<Version> versions{read(base, true), read(ours, false), read(theirs, false)};
  for (const Diagnostic& each : found.all()) {
    if (each.severity == Severity::error) diagnostics.add(each);
  }
  if (found.has_errors()) return 0;
  const bool has_base = !versions.base.bytes.empty();
  const Location our_file = Location::in_file(files.name_of(ours));
  if (!has_base) versions.base = versions.ours;
  if (versions.ours.is_stm() != versions.theirs.is_stm() ||
      versions.ours.is_stm() != versions.base.is_stm()) {
    refuse_at(our_file, "the three files are not of one kind");
  }

  Merged merged = merge(versions.base.document, versions.ours.document, versions.theirs.document);
  for (const Conflict& conflict : merged.conflicts) warn_of(conflict, our_file, diagnostics);
  std::string text;
  if (versions.ours.is_stm()) {
    text = stm_text(read_tree(std::move(merged.root), ours, files, diagnostics), versions.ours);
  } else {
    if (!merged.conflicts.empty())
      add_markers(merged.conflicts, versions.ours.document.grid.cell, merged.root);
    text = tiled_text(merged.root, versions);
    if (text != versions.ours.bytes) check_result(text, ours, files);
  }
  if (!has_base && text != versions.ours.bytes)
    refuse_at(our_file, "both sides added this file, and the two differ");
  if (files.identity(result) == files.identity(ours) && result != "-") {
    files.outputs().edit(result, text);
  } else {
    files.outputs().write({result}, text);
  }
  return merged.conflicts.size();
}

}  // namespace edkit::merge
