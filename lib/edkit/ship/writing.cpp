#include "edkit/ship/writing.hpp"

#include "edkit/data/writer.hpp"
#include "edkit/image/decode.hpp"
#include "edkit/tiled/decoded.hpp"
#include "edkit/tiled/paths.hpp"
#include "edkit/tiled/syntax/syntax.hpp"

namespace edkit::ship {
namespace {

/// Only TMX can embed an image, and few programs read such an image. So an image stays embedded
/// only if it was embedded in a TMX input.
void extract_images(tiled::Element& root, const Destination& target, Notation notation,
                    Files& files) {
  for (tiled::Element& child : root.children) extract_images(child, target, notation, files);
  const tiled::Element* data = root.name == "image" ? root.child("data") : nullptr;
  if (data == nullptr || (notation == Notation::xml && !data->decoded)) return;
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
}

}  // namespace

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

void write_document(tiled::Element root, const tiled::Document& document, const Destination& target,
                    Notation notation, Files& files, Losses& losses) {
  document.report_losses(losses);
  extract_images(root, target, notation, files);
  write_tree(root, files.name_of(document.file), target, notation, files, losses);
}

void write_export(const tiled::Document& document, const Destination& target, Notation notation,
                  bool embeds, const tiled::ReadOptions& reading, image::ImageCache& images,
                  Losses& losses) {
  MapExport exporter{document,
                     target.path,
                     {embeds, notation == Notation::json, reading},
                     images,
                     losses.diagnostics()};
  write_document(document.root->name == "map" ? exporter.map() : exporter.tileset(), document,
                 target, notation, images.files(), losses);
}

}  // namespace edkit::ship
