#include <algorithm>
#include <span>
#include <utility>

#include "edkit/base/limits.hpp"
#include "edkit/base/text.hpp"
#include "edkit/ship/map_export.hpp"
#include "edkit/tiled/decoded.hpp"
#include "edkit/tiled/syntax/cell_data.hpp"
#include "edkit/tiled/values.hpp"

namespace edkit::ship {
namespace {

using tiled::Element;
using tiled::Gid;
using tiled::gid_number;

/// The area of a layer or a chunk. An empty layer may state no size, and then has the `usual` size.
image::Rect area_stated_by(const Element& element, image::Size usual, Diagnostics& diagnostics) {
  const tiled::Values values{element, diagnostics};
  const image::Size size{values.length("width"), values.length("height")};
  return image::Rect::at({values.coordinate("x"), values.coordinate("y")},
                         size.area() != 0 ? size : usual);
}

Gid stated_gid(const tiled::Object& object) {
  const Gid own = tiled::parse_gid(object.element->get("gid")).value_or(0);
  return (own & gid_number) == 0 && object.base ? stated_gid(*object.base) : own;
}

void find_layers_and_objects(Element& parent, std::vector<Element*>& layers,
                             std::vector<Element*>& objects) {
  for (Element& child : parent.children) {
    if (child.name == "object") objects.push_back(&child);
    if (!tiled::is_layer(child.name) || child.foreign) continue;
    layers.push_back(&child);
    find_layers_and_objects(child, layers, objects);
  }
}

/// Maps from before Tiled 1.2 lack ids, and lack the attribute `counter` that holds the next id.
void fill_in_ids(std::span<Element* const> elements, std::string_view counter, Element& map) {
  const auto id_of = [](const Element* each) { return parse_integer(each->get("id")).value_or(0); };
  const auto stated = parse_integer(map.get(counter));
  if (stated && std::ranges::count(elements, 0, id_of) == 0) return;
  std::int64_t next = std::clamp<std::int64_t>(stated.value_or(1), 1, UINT32_MAX);
  for (const Element* each : elements) {
    next = std::max(next, std::min<std::int64_t>(id_of(each), UINT32_MAX) + 1);
  }
  for (Element* each : elements) {
    if (id_of(each) == 0) each->replace("id", std::to_string(next++));
  }
  map.replace(counter, std::to_string(next));
}

Gid new_number(Gid number, Export& job) {
  const auto [known, is_new] = job.numbers.try_emplace(number);
  if (const auto tile = is_new ? job.document.tile_of(number) : std::nullopt) {
    if (const auto found = job.gids.find(*tile); found != job.gids.end())
      known->second = found->second;
  }
  return known->second;
}

/// Returns whether any cell changed.
bool renumber_cells(std::span<Gid> cells, std::size_t& left_out, Export& job) {
  bool has_changed = false;
  Gid last = 0;
  Gid number = 0;
  for (Gid& gid : cells) {
    const Gid old_number = gid & gid_number;
    if (old_number == 0) continue;
    if (old_number != std::exchange(last, old_number)) number = new_number(old_number, job);
    has_changed |= number != old_number;
    left_out += number == 0 ? 1 : 0;
    gid = number == 0 ? 0 : number | (gid & ~gid_number);
  }
  return has_changed;
}

std::vector<Gid> cells_in(image::Rect area, const tiled::Layer& layer, Export& job) {
  // The reader has not counted the layers that have no data.
  job.cell_count += area.size().area();
  check_limit(job.cell_count, limits::tiled_cells, layer.element->at,
              "the layers reach {} cells here, past the limit of {}", job.cell_count);
  return layer.cells->read(area);
}

}  // namespace

void give_ids(Element& map) {
  std::vector<Element*> layers;
  std::vector<Element*> objects;
  find_layers_and_objects(map, layers, objects);
  fill_in_ids(layers, "nextlayerid", map);
  fill_in_ids(objects, "nextobjectid", map);
}

std::map<std::uint32_t, std::uint32_t> close_gaps(Element& collection) {
  std::map<std::uint32_t, std::uint32_t> ids;
  std::erase_if(collection.children, [](const Element& each) {
    return each.name == "tile" && each.child("image") == nullptr;
  });
  const auto id_in = [](const Element& element, const char* name) {
    return static_cast<std::uint32_t>(parse_integer(element.get(name)).value_or(-1));
  };
  for (Element& tile : collection.children) {
    if (tile.name == "tile")
      tile.replace(
          "id",
          ids.emplace(id_in(tile, "id"), static_cast<std::uint32_t>(ids.size())).first->second);
  }
  const auto renumber = [&](Element& parent, const auto& self) -> void {
    std::erase_if(parent.children, [&](const Element& each) {
      return each.find("tileid") != nullptr && !ids.contains(id_in(each, "tileid"));
    });
    for (const char* name : {"tileid", "tile"}) {
      if (const auto found = ids.find(id_in(parent, name)); found != ids.end())
        parent.replace(name, found->second);
    }
    for (Element& child : parent.children) self(child, self);
  };
  renumber(collection, renumber);
  collection.replace("tilecount", std::to_string(ids.size()));
  return ids;
}

Element renumbered_data(const tiled::Layer& layer, Export& job) {
  const Element* stored = layer.element->child("data");
  Element data = stored != nullptr ? *stored : Element{"data", layer.element->at};
  // Phaser unpacks no cells, and LÖVE has no Zstandard.
  const bool is_plain = job.notation == Notation::json ||
                        (job.notation == Notation::lua && data.get("compression") == "zstd");
  const bool changes_encoding = is_plain && tiled::is_base64(*layer.element);
  if (is_plain) data.attributes.clear();

  std::size_t left_out = 0;
  const auto rewrite = [&](Element& holder, const Element& sized) {
    const image::Rect area = area_stated_by(sized, job.document.size, job.diagnostics);
    std::vector<Gid> cells = cells_in(area, layer, job);
    if (!renumber_cells(cells, left_out, job) && !changes_encoding && !holder.is_blank()) return;
    if (data.get("encoding") == "base64") {
      holder.text = tiled::encode_cells(cells, data);
      holder.bulk = {};
    } else {
      tiled::store_cells(holder, area.size(), std::move(cells));
    }
  };
  if (!data.is_blank() || (data.children.empty() && !job.document.infinite)) {
    rewrite(data, *layer.element);
  }
  for (Element& chunk : data.children) {
    if (chunk.name == "chunk") rewrite(chunk, chunk);
  }
  if (left_out > 0) {
    job.diagnostics.warning(layer.element->at, "tile-out-of-range",
                            "layer '{}' has {} with a tile that no tileset has, left empty",
                            layer.name, counted(left_out, "cell"));
  }
  return data;
}

void renumber_object(const tiled::Object& object, Element& element, const Export& job) {
  const auto found = job.gids.find({object.tile->tileset, object.tile->id});
  if (found != job.gids.end()) {
    element.replace("gid", std::to_string(found->second | (stated_gid(object) & ~gid_number)));
    return;
  }
  element.remove("gid");
  job.diagnostics.warning(
      element.at, "tile-out-of-range",
      "object {} shows tile {}, which tileset '{}' does not have, so it gets none", object.id,
      object.tile->id, job.document.tilesets[object.tile->tileset].name);
}

}  // namespace edkit::ship
