#include "edkit/ship/writing.hpp"

#include "edkit/data/writer.hpp"
#include "edkit/image/decode.hpp"
#include "edkit/tiled/decoded.hpp"
#include "edkit/tiled/paths.hpp"
#include "edkit/tiled/syntax/syntax.hpp"
#include "edkit/tiled/values.hpp"

namespace edkit::ship {
namespace {

/// Embeds the pictures that an engine cannot load or cut: those in other formats, and the tiles
/// that are rectangles of an image.
struct PictureMaker {
  const Path& target;
  Notation notation;
  Files& files;
  tiled::MapImages images;
  Diagnostics& diagnostics;
  std::uint64_t pixel_count = 0;

  void visit(tiled::Element& owner) {
    for (tiled::Element& child : owner.children) visit(child);
    tiled::Element* image = owner.child("image");
    if (image == nullptr || image->foreign) return;
    Diagnostics unwanted;  // the reader has reported bad numbers
    const tiled::Values own{owner, unwanted};
    const tiled::Values whole{*image, unwanted};
    image::Rect part;
    if (owner.name == "tile")
      part = {own.coordinate("x"), own.coordinate("y"), own.length("width"), own.length("height")};
    const bool is_part = part != image::Rect{} &&
                         part != image::Rect{0, 0, whole.length("width"), whole.length("height")};
    const std::string_view source = image->get("source");
    const Path file = source.empty() ? Path{} : tiled::resolve(source, files.absolute(target));
    const bool is_odd = (image::has_image_ending(file) || tiled::is_map_image(file)) &&
                        !engine_loads(file, notation);
    if (!is_part && !is_odd) return;
    const auto sheet = pixels_of(*image, file);
    if (!sheet) return;
    if (part.width == 0) part.width = sheet->width();
    if (part.height == 0) part.height = sheet->height();
    pixel_count += part.size().area();
    image::check_total_size(pixel_count, image->at);
    const std::string key{image->get("trans")};
    *image = tiled::embedded_image(cut(*sheet, part, image->at));
    if (!key.empty()) image->set("trans", key);
    if (owner.name != "tile") return;
    for (const char* name : {"x", "y", "width", "height"}) owner.remove(name);
  }

  /// Null, with a warning, for a file that cannot be read. A later step of a build may make it.
  std::shared_ptr<const image::Image> pixels_of(const tiled::Element& image, const Path& file) {
    try {
      if (!file.empty()) return images.get(file, image.at, diagnostics);
      if (const auto* data = image.child("data")) return tiled::embedded_pixels(*data, image.at);
    } catch (const InputError& error) {
      diagnostics.tolerate(error.diagnostic());
    }
    return nullptr;
  }
};

/// Only TMX can embed an image, and few programs read such an image. So an image stays embedded
/// only if it was embedded in a TMX input. Returns whether any image became a file.
bool extract_images(tiled::Element& root, const Destination& target, Notation notation,
                    Files& files) {
  bool has_made = false;
  for (tiled::Element& child : root.children)
    has_made |= extract_images(child, target, notation, files);
  // STI keeps a collection's texture under its name, though the next map's may have other tiles.
  if (has_made && notation == Notation::lua && root.name == "tileset" &&
      root.child("image") == nullptr)
    name_after_images(root);
  const tiled::Element* data = root.name == "image" ? root.child("data") : nullptr;
  if (data == nullptr || (notation == Notation::xml && !data->decoded)) return has_made;
  if (root.get("source").empty()) {
    const Bytes bytes = tiled::embedded_file(*data);
    const std::string name = fmt::format("{}.{}", checksum_text(checksum_of(bytes)),
                                         image::is_png(bytes) ? "png" : root.get("format"));
    const Path file = images_folder(target.path) / as_file_name(name);
    files.outputs().write(target.companion(file), bytes);
    root.replace("source", tiled::reference_to(file, target.path, files));
  }
  root.remove("format");
  root.children.clear();
  return true;
}

}  // namespace

bool engine_loads(const Path& image, Notation notation) {
  return image.ends_with(".png") || image.ends_with(".jpg") || image.ends_with(".jpeg") ||
         (image.ends_with(".webp") && notation != Notation::lua);
}

image::Image cut(const image::Image& sheet, image::Rect part, const Location& where) {
  image::Image picture{image::check_size(static_cast<unsigned>(part.width),
                                         static_cast<unsigned>(part.height), where)};
  picture.draw(sheet, part, {});
  return picture;
}

void name_after_images(tiled::Element& tileset) {
  RunningChecksum paths;
  for (const tiled::Element& child : tileset.children) {
    const tiled::Element* image = child.name == "tile" ? child.child("image") : &child;
    if (image != nullptr) paths.add(bytes_of(Path{image->get("source")}.filename().string()));
  }
  tileset.replace("name", fmt::format("{}-{}", tileset.get("name"), checksum_text(paths.value())));
}

Path images_folder(const Path& output) {
  return output == "-" ? "images" : output.with_extension(".images");
}

void write_tree(const tiled::Element& root, const std::string& origin, const Destination& target,
                Notation notation, Files& files, Losses& losses) {
  const tiled::OnLoss on_loss = [&](Span at, const std::string& message) {
    losses.drop(at ? Location{at} : Location::in_file(origin), "{}", message);
  };
  const auto write = [&](const std::string& text) { files.outputs().write(target, text); };
  switch (notation) {
    case Notation::xml: write(tiled::write(root, tiled::Syntax::tmx, on_loss)); break;
    case Notation::json: write(tiled::write(root, tiled::Syntax::json, on_loss)); break;
    case Notation::lua:
      // Lua's strings hold any bytes, and its layout has only the keys that Tiled knows.
      write(data::write_lua(lua_layout(tiled::json_tree(root, [](Span, const std::string&) {}))));
      break;
  }
}

void write_export(const tiled::Document& document, const Destination& target, Notation notation,
                  bool embeds, const tiled::ReadOptions& reading, image::ImageCache& images,
                  Losses& losses) {
  Files& files = images.files();
  Diagnostics& diagnostics = losses.diagnostics();
  tiled::Element root;
  if (Export job{document, target.path, notation, embeds, reading, images, diagnostics};
      embeds || notation == Notation::lua) {
    root = export_document(job);
  } else {
    root = relocated(*document.root, document.file, job);
  }
  if (embeds || document.is_foreign)
    PictureMaker{target.path, notation, files, {images, reading}, diagnostics}.visit(root);
  document.report_losses(losses);
  extract_images(root, target, notation, files);
  // JSON's layout changed in Tiled 1.2, and Phaser goes by the version to find the tiles' data.
  const std::string_view version = root.get("version");
  if (notation == Notation::json && (version == "1" || version == "1.0" || version == "1.1"))
    root.replace("version", "1.2");
  write_tree(root, files.name_of(document.file), target, notation, files, losses);
}

}  // namespace edkit::ship
