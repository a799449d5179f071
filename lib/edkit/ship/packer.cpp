#include "edkit/ship/packer.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "edkit/base/parallel.hpp"
#include "edkit/base/text.hpp"
#include "edkit/render/render.hpp"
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

}  // namespace

Packer::Packer(std::span<const Destination> targets, Path folder, Notation notation,
               const tiled::ReadOptions& reading, image::ImageCache& images)
    : targets_(targets),
      folder_(std::move(folder)),
      notation_(notation),
      options_{.plain_cells = notation == Notation::json, .reading = reading},
      images_(&images),
      maps_(targets.size()) {}

void Packer::add(std::size_t index, tiled::Document document, Diagnostics& diagnostics) {
  // Moving a document moves none of its layers, to which the art points.
  UsedArt art = find_used_art(document, folder_, options_.reading, pixels_, *images_, diagnostics);
  maps_[index] = {std::move(document), std::move(art)};
}

Packer::Origin Packer::origin_of(const UsedTile& tile) const {
  return pages_[tile.page].layout ? Origin{tile.page} : Origin{tile.pixels};
}

Packer::Origin Packer::origin_of(const LayerImage& layer) const {
  if (layer.pixels != nullptr) return layer.pixels;
  return images_->files().absolute(layer.picture->file);
}

void Packer::plan_images() {
  const auto use = [&](const Origin& origin, const std::string& stem, image::Size size,
                       std::size_t map) {
    PackedImage& image = packed_images_[origin];
    if (image.users.empty()) image = {stem, size};
    image.users.insert(map);
  };
  for (std::size_t i = 0; i < maps_.size(); ++i) {
    if (!maps_[i]) continue;
    outputs_[images_->files().identity(maps_[i]->document.file)] = targets_[i].path;
    for (const auto& [ref, tile] : maps_[i]->art.tiles) {
      const Page& page = pages_[tile.page];
      use(origin_of(tile), page.layout ? page.name : "image",
          page.layout ? page.layout->size() : tile.pixels->size(), i);
    }
    for (const LayerImage& layer : maps_[i]->art.layer_images) {
      const Path& file = layer.picture->file;
      use(origin_of(layer), file.empty() ? "image" : file.stem().string(), layer.size, i);
    }
  }
}

Bytes Packer::contents_of(const Origin& origin) const {
  if (const auto* file = std::get_if<Path>(&origin)) return images_->files().read(*file);
  if (const auto* pixels = std::get_if<const image::Image*>(&origin)) {
    return render::encode_png(**pixels);
  }
  const Page& page = pages_[std::get<std::size_t>(origin)];
  return render::encode_png(page.layout->draw(page.tiles));
}

void Packer::write_images(unsigned threads) {
  std::vector<UsedTiles*> tiles;
  for (auto& map : maps_) {
    if (map) tiles.push_back(&map->art.tiles);
  }
  pages_ = pack_tiles(tiles);
  plan_images();

  std::vector<std::pair<const Origin, PackedImage>*> all;
  all.reserve(packed_images_.size());
  for (auto& each : packed_images_) all.push_back(&each);
  std::mutex writing;  // two copied files can be the same, and must then be written in turn
  parallel_for(all.size(), threads, [&](std::size_t i) {
    auto& [origin, image] = *all[i];
    const Bytes contents = contents_of(origin);
    const Path* copied = std::get_if<Path>(&origin);
    // The name has a checksum, so that a later run never replaces an image that the maps of an
    // earlier run still need.
    image.file = folder_ / fmt::format("{}-{}{}", image.stem, checksum_text(checksum_of(contents)),
                                       copied != nullptr ? copied->extension().string() : ".png");
    image.bytes = contents.size();
    Outputs& outputs = images_->files().outputs();
    const std::scoped_lock lock{writing};
    outputs.write(targets_[*image.users.begin()].companion(image.file), contents);
    for (const std::size_t user : image.users)
      outputs.add_owner(targets_[user].companion(image.file));
  });
}

Element Packer::image_element(const Origin& origin, const Path& target) const {
  const PackedImage& image = packed_images_.at(origin);
  Element element{"image"};
  element.set("source", tiled::reference_to(image.file, target, images_->files()))
      .set("width", image.size.width)
      .set("height", image.size.height);
  return element;
}

Element Packer::tileset_for(std::size_t index, const std::map<std::uint32_t, tiled::TileRef>& tiles,
                            tiled::Gid first_gid, MapExport& exporter) const {
  const auto& [document, art] = *maps_[index];
  const Path& target = targets_[index].path;
  const tiled::TileRef first = tiles.begin()->second;
  const Page& page = pages_[art.tiles.at(first).page];
  image::Size largest;
  std::vector<Element> described;
  for (const auto& [id, ref] : tiles) {
    const UsedTile& used = art.tiles.at(ref);
    largest = {std::max(largest.width, used.pixels->width()),
               std::max(largest.height, used.pixels->height())};
    Element tile = description_of(ref, document, exporter);
    if (!page.layout) tile.children.push_back(image_element(origin_of(used), target));
    if (!used.animation.empty()) tile.add("animation");
    for (const tiled::Frame& frame : used.animation) {
      tile.children.back()
          .add("frame")
          .set("tileid", art.tiles.at({ref.tileset, frame.tile}).id)
          .set("duration", frame.milliseconds);
    }
    if (tile.attributes.empty() && tile.children.empty()) continue;
    tile.attributes.insert(tile.attributes.begin(), {"id", std::to_string(id)});
    described.push_back(std::move(tile));
  }

  Element tileset = settings_of(document.tilesets[first.tileset], exporter);
  auto settings = std::exchange(tileset.attributes, {});
  tileset.set("firstgid", first_gid)
      .set("name", page.name)
      .set("tilewidth", largest.width)
      .set("tileheight", largest.height);
  if (page.layout) {
    tileset.set("spacing", 2 * AtlasLayout::extrusion).set("margin", AtlasLayout::extrusion);
    tileset.children.push_back(image_element(origin_of(art.tiles.at(first)), target));
  }
  tileset.set("tilecount", page.layout ? page.layout->grid.area() : tiles.size())
      .set("columns", page.layout ? page.layout->grid.width : 0);
  std::ranges::move(settings, std::back_inserter(tileset.attributes));
  std::ranges::move(described, std::back_inserter(tileset.children));
  return tileset;
}

ExportedArt Packer::art_for(std::size_t index, MapExport& exporter) const {
  const UsedArt& used = maps_[index]->art;
  std::map<std::size_t, std::map<std::uint32_t, tiled::TileRef>> by_page;
  for (const auto& [ref, tile] : used.tiles) by_page[tile.page].emplace(tile.id, ref);

  ExportedArt art;
  std::map<std::size_t, tiled::Gid> first_gids;
  tiled::Gid next = 1;
  for (const auto& [number, tiles] : by_page) {
    art.tilesets.push_back(tileset_for(index, tiles, next, exporter));
    first_gids[number] = next;
    const auto& layout = pages_[number].layout;
    next += layout ? static_cast<tiled::Gid>(layout->grid.area()) : tiles.rbegin()->first + 1;
  }
  for (const auto& [ref, tile] : used.tiles) art.gids[ref] = first_gids[tile.page] + tile.id;
  for (const LayerImage& layer : used.layer_images) {
    art.images[layer.picture] = image_element(origin_of(layer), targets_[index].path);
  }
  return art;
}

std::vector<const Element*> Packer::redirect_files(Element& map, const Path& target) const {
  const Files& files = images_->files();
  std::vector<const Element*> outside;
  tiled::for_each_named_file(map, target, [&](Element& property, const Path& file) {
    if (const auto output = outputs_.find(files.identity(file)); output != outputs_.end()) {
      property.replace("value", tiled::reference_to(output->second, target, files));
    } else if (tiled::reference_to(file, folder_ / "map", files).starts_with("..") &&
               !property.get("name").starts_with("edkit:")) {
      outside.push_back(&property);
    }
  });
  return outside;
}

void Packer::write_map(std::size_t index, Losses& losses) {
  const tiled::Document& document = maps_[index]->document;
  const Destination& target = targets_[index];
  Files& files = images_->files();
  document.report_losses(losses);
  MapExport exporter{document, target.path, options_, *images_, losses.diagnostics()};
  Element root = exporter.map(art_for(index, exporter));
  if (const auto outside = redirect_files(root, target.path); !outside.empty()) {
    losses.leave_behind(outside.front()->at,
                        fmt::format("'{}' is not packed: {} of this map {} out of the folder",
                                    outside.front()->get("value"), counted(outside.size(), "path"),
                                    outside.size() == 1 ? "leads" : "lead"));
  }
  write_tree(root, files.name_of(document.file), target, notation_, files, losses);
}

std::string Packer::summary() const {
  std::size_t map_count = 0;
  std::map<std::string, std::uint64_t> before;
  for (const auto& map : maps_) {
    if (!map) continue;
    ++map_count;
    before.insert(map->art.file_sizes.begin(), map->art.file_sizes.end());
  }
  std::map<Path, std::uint64_t> after;
  for (const auto& [origin, image] : packed_images_) after[image.file] = image.bytes;
  const auto total = [](const auto& sizes) {
    std::uint64_t sum = 0;
    for (const auto& [file, size] : sizes) sum += size;
    return sum;
  };
  std::size_t tile_count = 0;
  for (const Page& page : pages_) tile_count += page.tiles.size();
  const std::uint64_t old_bytes = total(before);
  const std::uint64_t new_bytes = total(after);
  return fmt::format(
      "packed {} of {}: {} of {} in place of {} of {}{}", counted(tile_count, "tile"),
      counted(map_count, "map"), counted(after.size(), "image"), in_units(new_bytes), before.size(),
      in_units(old_bytes),
      new_bytes < old_bytes ? fmt::format(", {}% saved", (old_bytes - new_bytes) * 100 / old_bytes)
                            : ", nothing saved");
}

}  // namespace edkit::ship
