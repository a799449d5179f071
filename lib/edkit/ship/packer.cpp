#include "edkit/ship/packer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "edkit/base/text.hpp"
#include "edkit/image/png_writer.hpp"
#include "edkit/ship/writing.hpp"
#include "edkit/tiled/foreign/map_builder.hpp"
#include "edkit/tiled/paths.hpp"

namespace edkit::ship {
namespace {

using tiled::Element;

std::string in_units(std::uint64_t bytes) {
  constexpr double kibibyte = 1024;
  const double size = static_cast<double>(bytes) / kibibyte;
  return size < kibibyte ? fmt::format("{:.1f} KiB", size)
                         : fmt::format("{:.1f} MiB", size / kibibyte);
}

std::uint64_t total_of(const std::map<std::string, std::uint64_t>& sizes) {
  std::uint64_t sum = 0;
  for (const auto& [file, size] : sizes) sum += size;
  return sum;
}

}  // namespace

/// Writes one map.
struct Packer::MapPacker {
  Packer& packer;
  const Destination& target;
  const tiled::Document& document;
  Losses& losses;
  const PackOptions& options = packer.options_;
  Files& files = packer.images_->files();
  tiled::Art art{document, *packer.images_, options.reading, losses.diagnostics(),
                 tiled::Art::Decoding::later};
  Export job{document,        target.path,     options.notation,    true,
             options.reading, *packer.images_, losses.diagnostics()};
  tiled::Gid next_gid = 1;
  std::map<std::string, int> names;
  Sizes needs;

  /// Returns the images that the map needs.
  Sizes write() && {
    const auto used = used_tilesets(document, art, files, losses.diagnostics());
    TileStore own;
    if (!packer.shares_atlases()) {
      for (const auto& [index, tileset] : used) own.add(tileset);
      own.lay_out_all(options.notation == Notation::lua);
    }
    for (const auto& [index, tileset] : used)
      add_tilesets(index, tileset, packer.shares_atlases() ? packer.shared_ : own);
    for_each_layer(document.layers, [&](const tiled::Layer& layer) {
      if (layer.picture) add_layer_image(*layer.picture);
    });
    document.report_losses(losses);
    Element root = export_map(job);
    pack_tile_fields(root);
    redirect_files(root);
    write_tree(root, files.name_of(document.file), target, options.notation, files, losses);
    return std::move(needs);
  }

  Element image_element(const Shipped& image, image::Size size) {
    needs[image.file.string()] = image.bytes;
    return tiled::named_image(tiled::reference_to(image.file, target.path, files), size);
  }

  Element ship_pixels(const image::Image& pixels, const std::string& stem) {
    const auto encode = [&] { return image::encode_small_png(pixels); };
    return image_element(packer.ship(std::to_string(hash_of(pixels)), stem + ".png", encode),
                         pixels.size());
  }

  /// A map's own store ends with the map, so the address of a page does not tell it from another's.
  const Shipped& ship_atlas(const Page& page, const std::string& stem) {
    const std::string owner = packer.shares_atlases() ? "" : target.path.string();
    const auto encode = [&] { return image::encode_small_png(page.layout->draw(page.tiles)); };
    const std::string name = options.per_map ? target.path.stem().string() + '-' + stem : stem;
    return packer.ship(fmt::format("{} {}", owner, fmt::ptr(&page)), "atlas-" + name + ".png",
                       encode);
  }

  Element ship_copy(const Path& file, const image::Sheet& sheet) {
    sheet.verify();
    const auto copy = [&] { return files.read(file); };
    return image_element(packer.ship(files.identity(file), file.filename(), copy), sheet.size());
  }

  /// A JPEG or WebP sheet can be far smaller than the PNG of its tiles, and is then shipped whole.
  bool keeps_sheet(const UsedTileset& used, const std::vector<Page>& pages) {
    const auto& sheet = used.tileset->picture;
    if (!sheet || sheet->key || sheet->file.ends_with(".png") ||
        !engine_loads(sheet->file, options.notation))
      return false;
    const auto is_in_sheet = [&](const auto& tile) {
      return tile.second.art.encoded == art.whole(*sheet).encoded;
    };
    return pages.size() == 1 && pages[0].layout && std::ranges::all_of(used.tiles, is_in_sheet) &&
           ship_atlas(pages[0], used.stem).bytes > files.open(sheet->file)->size();
  }

  /// A `tile` element with all but what serves only the editor or the old sheet.
  Element tile_element(const UsedTileset& used, std::uint32_t id) {
    const auto own = used.tileset->tiles->find(id);
    Element tile = own != used.tileset->tiles->end()
                       ? part_of(*used.tileset, *own->second.element, job)
                       : Element{"tile"};
    std::erase_if(tile.attributes, [](const tiled::Attribute& each) {
      return !is_data(each.name) || each.value.empty();
    });
    std::erase_if(tile.children, [](const Element& each) { return !is_data(each.name); });
    // Properties that state an animation in the old way hold the ids from before packing.
    if (!used.tiles.at(id).animation.empty()) {
      remove_properties(tile, "animation-frame");
      remove_properties(tile, "animation-delay");
    }
    if (const std::uint32_t flags = used.tiles.at(id).art.attributes;
        flags != 0 && !used.tileset->states_attributes)
      tiled::add_property(tile, tiled::attributes_property, "int",
                          std::to_string(static_cast<std::int32_t>(flags)));
    return tile;
  }

  /// `ids` has the new id of each of the map's tiles on the page, by its old id.
  Element tileset_element(const UsedTileset& used, const TileStore& store, const Page& page,
                          const std::map<std::uint32_t, std::uint32_t>& ids, bool is_kept) {
    Element tileset = settings_of(*used.tileset, job);
    for (const char* name : {"image", "wangsets", "terraintypes", "transformations"})
      tileset.remove_children(name);
    remove_properties(tileset, "edkit:");  // these name a scene's bitmap, which the atlas replaces
    set_first_gid(tileset, next_gid);
    image::Size largest;
    std::map<std::uint32_t, Element> described;
    for (const auto& [old_id, id] : ids) {
      const UsedTile& tile = used.tiles.at(old_id);
      largest = {std::max(largest.width, tile.art.source.width),
                 std::max(largest.height, tile.art.source.height)};
      if (page.layout && !tile.has_data) continue;
      Element& element = described[id] = tile_element(used, old_id);
      element.attributes.insert(element.attributes.begin(), {"id", std::to_string(id)});
      if (!page.layout)
        element.children.push_back(ship_pixels(store.packed(used, old_id).pixels, used.stem));
      if (!tile.animation.empty()) element.add("animation");
      for (const auto& [shown, milliseconds] : tile.animation)
        element.children.back()
            .add("frame")
            .set("tileid", ids.at(shown))
            .set("duration", milliseconds);
    }
    image::Size grid{0, 0};
    if (is_kept) {
      const auto sheet = art.whole(*used.tileset->picture).encoded;
      grid = used.tileset->tiling().layout(sheet->size());
      tileset.children.push_back(ship_copy(used.tileset->picture->file, *sheet));
    } else if (page.layout) {
      grid = page.layout->grid;
      tileset.replace("spacing", 2 * AtlasLayout::extrusion);
      tileset.replace("margin", AtlasLayout::extrusion);
      tileset.children.push_back(image_element(ship_atlas(page, used.stem), page.layout->size()));
    }
    const std::size_t count = page.layout ? grid.area() : described.size();
    tileset.replace("tilewidth", largest.width);
    tileset.replace("tileheight", largest.height);
    tileset.replace("tilecount", std::to_string(count));
    tileset.replace("columns", grid.width);
    for (auto& [id, tile] : described) tileset.children.push_back(std::move(tile));
    next_gid += static_cast<tiled::Gid>(count);
    return tileset;
  }

  void add_tilesets(std::size_t index, const UsedTileset& used, const TileStore& store) {
    const std::vector<Page>& pages = store.source_of(used).pages;
    const bool is_kept = keeps_sheet(used, pages);
    std::map<std::size_t, std::map<std::uint32_t, std::uint32_t>> ids;
    // A collection lists only this map's tiles, with no gaps between their ids.
    std::map<std::uint32_t, std::uint32_t> listed;
    for (const auto& [id, tile] : used.tiles) {
      const PackedTile& packed = store.packed(used, id);
      std::uint32_t& new_id = ids[packed.page][id] = is_kept ? id : packed.id;
      if (!pages[packed.page].layout)
        new_id = listed.emplace(packed.id, static_cast<std::uint32_t>(listed.size())).first->second;
    }
    for (const auto& [page, on_page] : ids) {
      for (const auto& [old_id, id] : on_page) job.gids[{index, old_id}] = next_gid + id;
      Element& tileset =
          job.tilesets.emplace_back(tileset_element(used, store, pages[page], on_page, is_kept));
      // Engines keep a texture under its tileset's name, so a name must always mean one image.
      if (options.per_map || !pages[page].layout || store.shares_name(used) ||
          tileset.get("name").empty())
        name_after_images(tileset);
      if (const int count = ++names[std::string{tileset.get("name")}]; count > 1)
        tileset.replace("name", fmt::format("{} ({})", tileset.get("name"), count));
    }
  }

  void add_layer_image(const tiled::Picture& picture) {
    const Path& file = picture.file;
    if (picture.key || !engine_loads(file, options.notation)) {
      if (const auto pixels = art.image_of(picture))
        job.layer_images[&picture] =
            ship_pixels(*pixels, file.empty() ? "image" : file.stem().string());
    } else if (const auto sheet = art.whole(picture).encoded) {
      job.layer_images[&picture] = ship_copy(file, *sheet);
    }
  }

  /// An LDtk field of the type Tile names a rectangle of a sheet, which becomes an image by itself.
  void pack_tile_fields(Element& element) {
    for (Element& child : element.children) pack_tile_fields(child);
    Element* members =
        element.get("propertytype") == "Tile" ? element.child("properties") : nullptr;
    if (members == nullptr) return;
    std::map<std::string, Element*> named;
    for (Element& member : members->children) named[std::string{member.get("name")}] = &member;
    const auto has = [&](const char* name) { return named.contains(name); };
    if (!std::ranges::all_of(std::array{"image", "x", "y", "w", "h"}, has)) return;
    const auto number = [&](const char* name) {
      return static_cast<int>(std::clamp<std::int64_t>(
          parse_integer(named[name]->get("value")).value_or(0), 0, limits::tiled_coordinate));
    };
    const image::Rect part{number("x"), number("y"), number("w"), number("h")};
    const Path file = tiled::resolve(named["image"]->get("value"), files.absolute(target.path));
    if (part.empty() || !files.is_file(file)) return;
    const Element picture = ship_pixels(
        cut(*packer.images_->get(file, element.at), part, element.at), file.stem().string());
    named["image"]->replace("value", picture.get("source"));
    for (const char* name : {"x", "y"}) named[name]->replace("value", 0);
  }

  /// A `file` property that names a packed map is changed to name the map's output.
  void redirect_files(Element& root) const {
    std::vector<const Element*> outside;
    tiled::for_each_named_file(root, target.path, [&](Element& property, const Path& file) {
      if (const auto output = packer.outputs_.find(files.identity(file));
          output != packer.outputs_.end()) {
        property.replace("value", tiled::reference_to(output->second, target.path, files));
      } else if (tiled::reference_to(file, options.folder / "map", files).starts_with("..") &&
                 !property.get("name").starts_with("edkit:")) {
        outside.push_back(&property);
      }
    });
    if (outside.empty()) return;
    losses.leave_behind(outside.front()->at,
                        fmt::format("'{}' is not packed: {} of this map {} out of the folder",
                                    outside.front()->get("value"), counted(outside.size(), "path"),
                                    outside.size() == 1 ? "leads" : "lead"));
  }
};

Packer::Packer(std::span<const Destination> targets, PackOptions options, image::ImageCache& images)
    : targets_(targets), options_(std::move(options)), images_(&images), needs_(targets.size()) {
  options_.reading.attribute_files = true;
  for (const Destination& target : targets)
    outputs_[images.files().identity(target.source)] = target.path;
}

void Packer::add(const tiled::Document& document, Diagnostics& diagnostics) {
  tiled::Art art{document, *images_, options_.reading, diagnostics, tiled::Art::Decoding::later};
  const auto used = used_tilesets(document, art, images_->files(), diagnostics);
  if (diagnostics.has_errors()) return;
  for (const auto& [index, tileset] : used) shared_.add(tileset);
}

void Packer::write(std::size_t index, const tiled::Document& document, Losses& losses) {
  needs_[index] = MapPacker{*this, targets_[index], document, losses}.write();
  Files& files = images_->files();
  const auto originals = document.image_files();
  const std::scoped_lock lock{mutex_};
  for (const auto& [file, named_at] : originals) {
    if (files.is_file(file) && !originals_.contains(files.identity(file)))
      originals_[files.identity(file)] = files.open(file)->size();
  }
}

const Packer::Shipped& Packer::ship(const std::string& key, const Path& name,
                                    const std::function<Bytes()>& make) {
  std::unique_lock lock{mutex_};
  Shipped& image = shipped_[key + ' ' + name.string()];
  lock.unlock();
  const std::scoped_lock making{image.mutex};
  if (!image.file.empty()) return image;
  const Bytes contents = make();
  // With the checksum, a later run never replaces an image that an earlier run's maps still need.
  const Path file = options_.folder / as_file_name(fmt::format("{}-{}{}", name.stem().string(),
                                                               checksum_text(checksum_of(contents)),
                                                               name.extension().string()));
  lock.lock();  // two images can be the same, and must then be written in turn
  // The image gets its owners at the end, since a map that fails would take the image along.
  images_->files().outputs().write({file, Naming::companion}, contents);
  image.file = file;
  image.bytes = contents.size();
  return image;
}

std::string Packer::finish() {
  Outputs& outputs = images_->files().outputs();
  Sizes all;
  std::size_t count = 0;
  std::size_t heaviest = 0;
  for (std::size_t i = 0; i < targets_.size(); ++i) {
    if (!needs_[i]) continue;
    if (count++ == 0 || total_of(*needs_[i]) > total_of(*needs_[heaviest])) heaviest = i;
    for (const auto& [file, size] : *needs_[i]) outputs.add_owner(targets_[i].companion(file));
    all.insert(needs_[i]->begin(), needs_[i]->end());
  }
  for (const auto& [key, image] : shipped_) {
    if (!image.file.empty() && !all.contains(image.file.string())) outputs.discard(image.file);
  }
  std::string line = fmt::format("packed {}: {} of {}", counted(count, "map"),
                                 counted(all.size(), "image"), in_units(total_of(all)));
  if (!originals_.empty())
    line += fmt::format(" in place of {} of {}", originals_.size(), in_units(total_of(originals_)));
  if (count == 0) return line;
  return fmt::format("{}; the heaviest map, {}, needs {}", line,
                     printable(targets_[heaviest].path.string()),
                     in_units(total_of(*needs_[heaviest])));
}

}  // namespace edkit::ship
