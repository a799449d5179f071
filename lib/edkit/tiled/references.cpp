#include "edkit/tiled/references.hpp"

#include <algorithm>
#include <array>

#include "edkit/base/limits.hpp"
#include "edkit/base/text.hpp"
#include "edkit/image/decode.hpp"
#include "edkit/tiled/file_cache.hpp"
#include "edkit/tiled/paths.hpp"
#include "edkit/tiled/project.hpp"
#include "edkit/tiled/syntax/syntax.hpp"
#include "edkit/tiled/values.hpp"

namespace edkit::tiled {
namespace {

Gid read_gid(const Element& object, Diagnostics& diagnostics) {
  return static_cast<Gid>(Values{object, diagnostics}.integer("gid", 0, UINT32_MAX).value_or(0));
}

void report_no_tileset(const Element& object, Gid gid, Diagnostics& diagnostics) {
  diagnostics.error(object.find("gid")->at, "tiled-value", "gid {} belongs to no tileset",
                    gid & gid_number);
}

Element parse_as(const Source& source, std::string_view kind) {
  Element root = parse(source);
  if (root.name == kind) return root;
  Diagnostic wrong{Severity::error, "tiled-syntax", root.at,
                   fmt::format("this is not a Tiled {}", kind)};
  if (is_root(root.name)) wrong.message += fmt::format(": it is a {}", root.name);
  wrong.location.excerpt = {};
  throw InputError{std::move(wrong)};
}

}  // namespace

/// `Files` keeps tilesets and templates, which many maps share. The document owns its map's text,
/// and any that had to be transcoded.
const Source& References::read_text(const Path& path, Span named_at) {
  const auto input = files_->open(path, named_at);
  const auto start = [&](std::uint64_t size) {
    std::string text(std::min(size, input->size()), '\0');
    input->read(0, {reinterpret_cast<std::uint8_t*>(text.data()), text.size()});
    return text;
  };
  const bool is_shared = named_at && !needs_transcoding(start(encoding_signature_size));
  // It is also `Files` that refuses a file past the limit.
  if (is_shared || input->size() > limits::file_size) return files_->read_source(path, named_at);
  return *document_->sources.emplace_back(
      std::make_shared<const Source>(files_->name_of(path), to_utf8(start(input->size()))));
}

std::shared_ptr<Element> References::parse_file(const Path& path, std::string_view kind,
                                                Span named_at) {
  const Source& source = read_text(path, named_at);
  try {
    auto root = std::make_shared<Element>(parse_as(source, kind));
    const Syntax syntax = syntax_of(source);
    if (syntax == Syntax::json && document_->project) add_member_types(*root, *document_->project);
    normalise(*root, syntax, *diagnostics_);
    if (options_.follow_references)
      correct_case(*root, files_->place_of(path), *files_, *diagnostics_);
    return root;
  } catch (const InputError& error) {
    if (!named_at) throw;
    // A map can name any file, so none of it is shown until it is known to be Tiled's.
    Diagnostic fault = error.diagnostic();
    fault.location.excerpt = {};
    fault.note(named_at, "the {} is named here", kind);
    throw InputError{std::move(fault)};
  }
}

const Element* References::load(const Attribute& reference, const Path& from,
                                std::string_view kind) {
  if (!options_.follow_references || is_built_in(reference.value)) return nullptr;
  try {
    const Path path = resolve(reference.value, from);
    const FileCache::Key key{path.string(), kind, document_->project.get()};
    auto tree = options_.cache != nullptr ? options_.cache->tree(key) : nullptr;
    if (!tree) {
      const std::size_t before = side_effects();
      tree = parse_file(path, kind, reference.at);
      if (options_.cache != nullptr && side_effects() == before) options_.cache->keep(key, tree);
    }
    return document_->referenced.emplace_back(std::move(tree)).get();
  } catch (const InputError& error) {
    report_unreadable(error, options_, *diagnostics_);
    return nullptr;
  }
}

/// Grows with each diagnostic and with each text that the document alone holds.
std::size_t References::side_effects() const {
  return diagnostics_->all().size() + diagnostics_->omitted() + document_->sources.size();
}

Tileset References::shared_tileset(const Element& root, const Path& file) {
  if (auto known = options_.cache != nullptr ? options_.cache->tileset(root) : std::nullopt)
    return std::move(*known);
  const std::size_t before = side_effects();
  Tileset tileset = read_tileset(root, file, *files_, *diagnostics_);
  if (options_.cache != nullptr && side_effects() == before) options_.cache->keep(root, tileset);
  return tileset;
}

Tileset References::tileset_from(const Element& element, const Path& file) {
  const Attribute* source = element.find("source");
  if (source == nullptr) return read_tileset(element, file, *files_, *diagnostics_);

  const Path path = resolve(source->value, file);
  Tileset tileset{.unread = true, .element = &element};
  if (const Element* root = load(*source, file, "tileset")) {
    if (const Attribute* onward = root->find("source")) {
      diagnostics_->error(onward->at, "tiled-value", "a tileset's file cannot refer to another");
    } else {
      tileset = shared_tileset(*root, path);
    }
  }
  tileset.file = path;
  return tileset;
}

Gid References::first_gid_of(const Element& tileset) const {
  const Values values{tileset, *diagnostics_};
  values.require({"firstgid"});
  return static_cast<Gid>(values.integer("firstgid", 1, gid_number).value_or(1));
}

void References::read_tilesets(const Element& map) {
  auto& tilesets = document_->tilesets;
  for (const Element& child : map.children) {
    if (child.name != "tileset") continue;
    tilesets.push_back(tileset_from(child, document_->file));
    tilesets.back().first_gid = first_gid_of(child);
  }
  std::ranges::stable_sort(tilesets, {}, &Tileset::first_gid);
  document_->own_tilesets = tilesets.size();
  for (std::size_t i = 0; i < tilesets.size(); ++i) {
    if (!tilesets[i].file.empty()) tilesets_.emplace(files_->identity(tilesets[i].file), i);
  }
}

std::size_t References::template_tileset(const Element& element, const Path& file) {
  auto& tilesets = document_->tilesets;
  if (const Attribute* source = element.find("source")) {
    const auto [known, is_new] =
        tilesets_.emplace(files_->identity(resolve(source->value, file)), tilesets.size());
    if (!is_new) return known->second;
  }
  tilesets.push_back(tileset_from(element, file));
  return tilesets.size() - 1;
}

std::shared_ptr<const Object> References::read_template(const Attribute& reference) {
  if (is_built_in(reference.value)) note_built_in(reference, *diagnostics_);
  const Element* root = load(reference, document_->file, "template");
  if (root == nullptr) return nullptr;
  const Element* element = root->child("object");
  if (element == nullptr || element->find("template") != nullptr) {
    diagnostics_->error(root->at, "tiled-value",
                        "a template must hold an object that uses no template itself");
    return nullptr;
  }
  auto object = std::make_shared<Object>();
  read_object_values(*element, *object, *diagnostics_);

  // Its gid counts from its own reference to the tileset, whatever the map's is.
  const Gid gid = read_gid(*element, *diagnostics_);
  const Gid number = gid & gid_number;
  const Element* tileset = root->child("tileset");
  const Gid first = tileset != nullptr ? first_gid_of(*tileset) : UINT32_MAX;
  if (number >= first) {
    const Path path = resolve(reference.value, document_->file);
    object->tile = {template_tileset(*tileset, path), number - first, document_->flips_of(gid)};
  } else if (number != 0) {
    report_no_tileset(*element, gid, *diagnostics_);
  }
  return object;
}

void References::count_repeat(const Object& base, Span named_at) {
  repeated_bytes_ += base.element->at.source->text().size();
  if (repeated_bytes_ <= limits::template_bytes) return;
  throw InputError(named_at, "limit", "objects repeat more than the limit of {} MiB of templates",
                   limits::template_bytes / limits::mebibyte);
}

std::optional<image::Size> References::size_of(const TileRef& tile) {
  const Tile* own = document_->describe(tile);
  if (own == nullptr || !own->picture) {
    const Tileset& tileset = document_->tilesets[tile.tileset];
    return tileset.picture ? std::optional{tileset.tile_size} : std::nullopt;
  }
  if (!own->part.empty()) return own->part.size();
  const Picture& picture = *own->picture;
  // Tiled itself fills in the size of a collection's tile, so these few cases can go without.
  if (own->part != image::Rect{} || picture.file.empty() || !options_.follow_references) {
    return std::nullopt;
  }
  const auto [known, is_new] = image_sizes_.try_emplace(own);
  std::optional<image::Size>& size = known->second;
  if (is_new) {
    Diagnostics unwanted;  // drawing reports an image that cannot be read
    unwanted.attempt(
        [&] { size = image::read_image_size(*files_, picture.file, picture.named_at()); });
  }
  return size;
}

/// Before Tiled 0.12, a tile object had no size. Tiled fills it in from TMX, but not always from
/// JSON.
void References::add_missing_size(Element& element, const Object& object) {
  map::Vector size{parse_real(element.get("width")).value_or(0),
                   parse_real(element.get("height")).value_or(0)};
  if (object.base && (size.x <= 0 || size.y <= 0)) size = object.base->size;
  if (size.x != 0 && size.y != 0) return;
  const auto natural = size_of(*object.tile);
  if (!natural) return;
  element.replace("width", size.x != 0 ? size.x : natural->width);
  element.replace("height", size.y != 0 ? size.y : natural->height);
}

void References::note_built_in_tilesets() const {
  const auto& tilesets = document_->tilesets;
  const auto is_tileds = [](const Tileset& each) {
    return is_built_in(each.element->get("source"));
  };
  if (!options_.follow_references || std::ranges::none_of(tilesets, is_tileds)) return;
  std::vector<bool> shown(tilesets.size());
  const auto show = [&](const std::optional<TileRef>& tile) {
    if (tile) shown[tile->tileset] = true;
  };
  for_each_layer(document_->layers, [&](const Layer& layer) {
    for (const Object& object : layer.objects) show(object.tile);
    if (!layer.cells) return;
    layer.cells->for_each_run(layer.cells->bounds(),
                              [&](image::Point /*first*/, std::span<const Gid> gids) {
                                for (const Gid gid : gids) show(document_->tile_of(gid));
                              });
  });
  for (std::size_t i = 0; i < tilesets.size(); ++i) {
    if (shown[i] && is_tileds(tilesets[i]))
      note_built_in(*tilesets[i].element->find("source"), *diagnostics_);
  }
}

Object References::read_object(Element& element) {
  Object object;
  if (const Attribute* name = element.find("template"); name != nullptr) {
    const Path path = resolve(name->value, document_->file);
    const auto [known, is_new] = templates_.try_emplace(path.string());
    if (is_new) known->second = read_template(*name);
    if (const auto& base = known->second) {
      count_repeat(*base, name->at);
      object = {.name = base->name,
                .class_name = base->class_name,
                .size = base->size,
                .rotation = base->rotation,
                .opacity = base->opacity,
                .visible = base->visible,
                .tile = base->tile,
                .shape = base->shape,
                .base = base};
    }
  }
  if (const Gid gid = read_gid(element, *diagnostics_); (gid & gid_number) != 0) {
    object.tile = document_->tile_of(gid);
    if (!object.tile) report_no_tileset(element, gid, *diagnostics_);
  }
  // This moves the attributes, so it comes before the object takes views of them.
  if (object.tile) add_missing_size(element, object);
  read_object_values(element, object, *diagnostics_);
  return object;
}

}  // namespace edkit::tiled
