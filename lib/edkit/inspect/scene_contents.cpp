#include <array>
#include <utility>

#include "edkit/base/text.hpp"
#include "edkit/inspect/contents.hpp"
#include "edkit/scene/assets.hpp"
#include "edkit/scene/drawing.hpp"
#include "edkit/scene/script/scanner.hpp"

namespace edkit::inspect {
namespace {

/// One key for all spellings of a prefab's name: a script has hyphens for white space, and the
/// older dialects leave out the brackets. Two prefabs of one scene keep different keys.
std::string prefab_key(std::string name, const scene::Scene& scene) {
  const auto respell = [&](std::string other) {
    if (other != name && scene.find_prefab(other) == nullptr) name = std::move(other);
  };
  respell(scene::as_word(name));
  respell(scene::in_brackets(name));
  return to_lower(name);
}

Field name_field(const std::string& name, std::string identity) {
  return name.empty() ? Field{"none"} : Field{name, std::move(identity)};
}

/// For each bitmap by its name, a text that only bitmaps with the same bytes share.
using BitmapIdentities = std::map<std::string, std::string>;

BitmapIdentities identify_bitmaps(const scene::Scene& scene, Files& files,
                                  std::map<Path, std::string>& digests) {
  BitmapIdentities identities;
  for (const scene::Bitmap& bitmap : scene.bitmaps) {
    if (!bitmap.image.exists()) continue;
    std::string& digest = digests[bitmap.image.file];
    if (digest.empty() || bitmap.image.contents) {
      const Bytes bytes = scene::read_asset(bitmap.image, files);
      digest = fmt::format("{} {}", bytes.size(), std::hash<std::string_view>{}(text_of(bytes)));
    }
    identities[bitmap.name] = digest;
  }
  return identities;
}

Field bitmap_field(const std::string& name, const BitmapIdentities& identities) {
  const auto found = identities.find(name);
  return name_field(name, found != identities.end() ? found->second : "");
}

/// A slot or a number that the script chose. A number that the reader assigned is no part of a
/// scene, so the field is compared only where both sides chose.
Field chosen_number(int number) {
  return {.text = std::to_string(number), .usual = std::nullopt};
}

std::string pair_text(scene::FixedPair pair) {
  return pair.x.decimal() + ", " + pair.y.decimal();
}

Fields fields_of(const scene::Fields& thing, const BitmapIdentities& bitmaps) {
  constexpr std::array flips{"none", "horizontal", "vertical", "both"};
  const auto [x, y, width, height] = thing.rect;
  Fields fields;
  fields.set("position", pair_text(thing.position), "0, 0");
  fields.set("bitmap", bitmap_field(thing.bitmap, bitmaps));
  fields.set("rectangle", fmt::format("{} x {} at {}, {}", width, height, x, y));
  fields.set("flip", flips.at(thing.flip % flips.size()));
  fields.set("flags", fmt::format("${:X}", thing.flags), "$0");
  fields.set("transform", thing.transform.on ? "on" : "off", "off");
  // The engine ignores these while the transform is off.
  if (thing.transform.on) {
    fields.set("scale", pair_text(thing.transform.scale), "1, 1");
    fields.set("angle", thing.transform.angle.decimal(), "0");
    fields.set("offset", pair_text(thing.transform.offset), "0, 0");
    fields.set("origin", pair_text(thing.transform.origin), "0, 0");
  }
  for (const auto& [offset, value] : thing.custom) {
    fields.set(fmt::format("custom {}", offset), value, "0");
  }
  return fields;
}

Part object_part(const scene::Object& object, Fields fields) {
  fields.set("id", object.id);
  fields.set("name", object.name, "");
  for (const auto& [name, type, value] : object.properties) fields.set("property " + name, value);
  const std::string prefab = object.prefab.empty() ? "" : " " + object.prefab;
  return {.title = fmt::format("object {}{}", object.id, prefab),
          .keys = object_keys(fields, object.id),
          .fields = std::move(fields),
          .stack = "",
          .box = box_of(object)};
}

Part bitmap_part(const scene::Bitmap& bitmap, const BitmapIdentities& bitmaps) {
  Part part{fmt::format("bitmap '{}'", bitmap.name),
            {to_lower(bitmap.name), bitmap_field(bitmap.name, bitmaps).identity}};
  part.fields.set("size", size_text(bitmap.size));
  if (bitmap.is_explicit) part.fields.set("slot", chosen_number(bitmap.slot));
  for (std::size_t tile = 0; tile < bitmap.attributes.size(); ++tile) {
    part.fields.set(fmt::format("attributes of tile {}", tile), bitmap.attributes[tile], "0");
  }
  return part;
}

Part prefab_part(const scene::Prefab& prefab, const scene::Scene& scene,
                 const BitmapIdentities& bitmaps) {
  Part part{"prefab " + prefab.name, {prefab_key(prefab.name, scene)}, fields_of(prefab, bitmaps)};
  if (prefab.is_numbered) part.fields.set("number", chosen_number(prefab.number));
  return part;
}

/// Empty if the bitmap is missing, or was made by a conversion.
Path file_of(const std::string& bitmap, const scene::Scene& scene) {
  const scene::Bitmap* found = scene.find_bitmap(bitmap);
  return found != nullptr ? found->image.file : Path{};
}

Part layer_part(const scene::Layer& layer, const scene::Scene& scene,
                const BitmapIdentities& bitmaps, Files& files, Diagnostics& diagnostics) {
  Part part{fmt::format("layer {}", layer.index), {std::to_string(layer.index)}};
  const auto cells = scene::read_cells(layer, files, {}, diagnostics);
  part.fields.set("size", size_text(cells->size()));
  part.fields.set("tileset", bitmap_field(layer.tileset, bitmaps));
  part.fields.set("tile size", size_text(layer.tile));
  part.fields.set("parallax", pair_text(layer.parallax), "1, 1");
  part.fields.set("scroll", fmt::format("{}, {}", layer.scroll.x, layer.scroll.y), "0, 0");
  part.cells = cells_of(cells, layer.tile);
  if (const Path sheet = file_of(layer.tileset, scene); !sheet.empty()) {
    part.cells->artwork_of = [sheet, size = layer.tile](const Tile& tile) {
      return Artwork{{sheet, image::Rect::at({}, size), tile.number}};
    };
  }
  return part;
}

}  // namespace

Contents ContentsMaker::of_scene(const scene::Scene& scene) {
  Files& files = loader.files();
  const BitmapIdentities bitmaps = identify_bitmaps(scene, files, digests);
  Contents contents{.whole = {"scene"}};
  contents.whole.fields.set("name", name_field(scene.name, to_lower(scene.name)));
  contents.whole.fields.set("size", size_text(scene.size));
  for (const scene::Bitmap& bitmap : scene.bitmaps) {
    contents.sheets.push_back(bitmap_part(bitmap, bitmaps));
  }
  for (const scene::Prefab& prefab : scene.prefabs) {
    contents.prefabs.push_back(prefab_part(prefab, scene, bitmaps));
  }
  for (const scene::Layer& layer : scene.layers) {
    contents.layers.push_back(layer_part(layer, scene, bitmaps, files, diagnostics));
  }
  for (const scene::Object& object : scene.objects) {
    Fields fields = fields_of(object, bitmaps);
    fields.set("prefab", name_field(object.prefab, prefab_key(object.prefab, scene)));
    contents.objects.push_back(object_part(object, std::move(fields)));
    if (const Path sheet = file_of(object.bitmap, scene); !sheet.empty()) {
      contents.objects.back().artwork = {{sheet, object.rect}};
    }
  }
  return contents;
}

Contents contents_of(const std::vector<scene::Object>& records) {
  Contents contents{.whole = {"object list"}};
  for (const scene::Object& object : records) {
    Fields fields = fields_of(object, {});
    fields.set("prefab", object.stored->prefab_number);
    fields.set("slot", object.stored->slot);
    contents.objects.push_back(object_part(object, std::move(fields)));
  }
  return contents;
}

}  // namespace edkit::inspect
