#include "edkit/aseprite/annotations.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "edkit/image/aseprite/limits.hpp"
#include "edkit/image/codecs.hpp"

namespace edkit::aseprite {
namespace {

using image::aseprite::OtherChunk;
using image::aseprite::read_string;
using tiled::add_property;
using tiled::Element;

constexpr std::uint16_t external_files_chunk = 0x2008;
/// The colour profile, the external files, a saved selection, and paths.
constexpr std::array<std::uint16_t, 4> editors_chunks{0x2007, external_files_chunk, 0x2016, 0x2017};

/// The types of properties, by their numbers in the file.
enum PropertyType : std::uint8_t {
  bool_type = 1,
  int8_type,
  uint8_type,
  int16_type,
  uint16_type,
  int32_type,
  uint32_type,
  int64_type,
  uint64_type,
  fixed_type,
  float_type,
  double_type,
  string_type,
  point_type,
  size_type,
  rect_type,
  vector_type,
  map_type,
  uuid_type,
};

std::int32_t read_long(ByteReader& in) {
  return static_cast<std::int32_t>(in.u32());
}

/// Tiled's `int` has 32 bits. A wider number is a `float` if that is exact, and else a string.
template <class Integer>
void set_integer(Element& property, Integer value) {
  constexpr std::int64_t exact = std::int64_t{1} << 53;
  const bool is_exact = std::cmp_less_equal(value, exact) && std::cmp_greater_equal(value, -exact);
  if (is_exact) property.set("type", std::in_range<std::int32_t>(value) ? "int" : "float");
  property.set("value", value);
}

void read_integer(ByteReader& in, unsigned type, Element& property) {
  const ByteView bytes = in.take(std::size_t{1} << ((type - int8_type) / 2));
  const bool is_negative = type % 2 == 0 && bytes.back() >= 0x80;
  std::uint64_t bits = is_negative ? UINT64_MAX : 0;
  for (std::size_t i = bytes.size(); i-- > 0;) bits = (bits << 8) | bytes[i];
  is_negative ? set_integer(property, static_cast<std::int64_t>(bits))
              : set_integer(property, bits);
}

template <class Real>
void set_real(Element& property, Real value) {
  if (std::isfinite(value)) property.set("type", "float");
  property.set("value", value);
}

/// Adds a property that edkit names. If the user has a property of that name, edkit's gets a
/// prefix.
void add_standard(Element& owner, std::string name, std::string_view type, std::string_view value) {
  const Element* others = owner.child("properties");
  const auto is_same = [&](const Element& other) { return other.get("name") == name; };
  if (others != nullptr && std::ranges::any_of(others->children, is_same))
    name.insert(0, "aseprite:");
  add_property(owner, name, type, value);
}

}  // namespace

Annotations::Annotations(const image::aseprite::Sprite& sprite, tiled::MapBuilder& builder)
    : sprite_(&sprite), builder_(&builder) {
  for (const OtherChunk& chunk : sprite.other_chunks) {
    if (chunk.type != external_files_chunk) continue;
    ByteReader in = reader_of(chunk.body, "the list of external files");
    for (std::uint32_t left = load_le32(in.take(12)); left > 0; --left) {
      const std::uint32_t id = load_le32(in.take(12));
      extensions_[id] = read_string(in);
    }
  }
}

ByteReader Annotations::reader_of(ByteView body, std::string subject) const {
  const auto offset = static_cast<std::uint64_t>(body.data() - sprite_->file.data());
  return {body, std::move(subject), Location::at_byte(sprite_->where.file, offset)};
}

/// One byte of the file can ask for a whole element, so elements are counted as they are made.
void Annotations::count(std::string_view text) {
  bytes_ += (2 * sizeof(Element)) + text.size();
  if (bytes_ <= limits::sprite_annotations) return;
  throw InputError(sprite_->where, "limit",
                   "the user data, tags and slices pass the limit of {} MiB",
                   limits::sprite_annotations / limits::mebibyte);
}

Element& Annotations::add_class(Element& owner, std::string_view name) {
  count(name);
  return add_property(owner, name, "class", "");
}

/// Reads the members from `first` to `end` of a rectangle: a point, a size, or both.
void Annotations::read_numbers(ByteReader& in, std::size_t first, std::size_t end,
                               Element& property) {
  constexpr std::array names{"x", "y", "width", "height"};
  for (const char* name : std::span{names}.subspan(first, end - first)) {
    count(name);
    add_property(property, name, "int", std::to_string(read_long(in)));
  }
}

void Annotations::read_members(ByteReader& in, Element& owner, std::size_t depth) {
  for (std::uint32_t left = in.u32(); left > 0; --left) {
    Element& property = add_property(owner, read_string(in), "class", "");
    property.remove("type");
    read_value(in, in.u16(), property, depth + 1);
  }
}

/// `property` may also be an item of a list.
void Annotations::read_value(ByteReader& in, unsigned type, Element& property, std::size_t depth) {
  // A level takes two elements of a Tiled file, and the owner lies some levels deep itself.
  constexpr std::size_t deepest = limits::nesting / 4;
  if (depth > deepest) {
    throw InputError(sprite_->where, "limit", "properties are nested past the limit of {} levels",
                     deepest);
  }
  count({});
  if (type >= int8_type && type <= uint64_type) {
    read_integer(in, type, property);
    return;
  }
  if (type == point_type || type == size_type || type == rect_type) {
    read_numbers(in, type == size_type ? 2 : 0, type == point_type ? 2 : 4,
                 property.set("type", "class"));
    return;
  }
  switch (type) {
    case bool_type: property.set("type", "bool").set("value", in.u8() != 0); break;
    case fixed_type: set_real(property, image::aseprite::read_fixed(in)); break;
    case float_type: set_real(property, std::bit_cast<float>(in.u32())); break;
    case double_type:
      set_real(property, std::bit_cast<double>(std::array{in.u32(), in.u32()}));
      break;
    case string_type: property.set("value", read_string(in)); break;
    case uuid_type: property.set("value", fmt::format("{:02x}", fmt::join(in.take(16), ""))); break;
    case map_type: read_members(in, property.set("type", "class"), depth); break;
    case vector_type: {
      property.set("type", "list");
      std::uint32_t left = in.u32();
      for (const unsigned shared = in.u16(); left > 0; --left) {
        read_value(in, shared != 0 ? shared : in.u16(), property.add("item"), depth + 1);
      }
      break;
    }
    default:
      throw image::codecs::damaged(sprite_->where, "Aseprite",
                                   fmt::format("a property is of the unknown type {}", type));
  }
}

void Annotations::add_user_data(const image::aseprite::UserData& all, std::size_t index,
                                Element& owner) {
  if (index >= all.size()) return;
  ByteReader in = reader_of(all[index], "the user data");
  const std::uint32_t flags = in.u32();
  const std::string_view text = (flags & 1) != 0 ? read_string(in) : "";
  const auto color = std::bit_cast<image::Rgba>((flags & 2) != 0 ? in.u32() : 0);
  for (std::uint32_t maps = (flags & 4) != 0 ? load_le32(in.take(8), 4) : 0; maps > 0; --maps) {
    const std::uint32_t extension = in.u32();
    read_members(in, extension == 0 ? owner : add_class(owner, extensions_[extension]), 0);
  }
  if (!text.empty()) add_standard(owner, "data", "string", text);
  if (color.a != 0) {
    // In JSON, a member of a class has no type but that of its value.
    add_standard(owner, "color", owner.name == "property" ? "string" : "color",
                 fmt::format("#{:02x}{:02x}{:02x}{:02x}", color.a, color.r, color.g, color.b));
  }
}

void Annotations::add_tags(const OtherChunk& chunk) {
  // As in the JSON that Aseprite exports.
  constexpr std::array directions{"forward", "reverse", "pingpong", "pingpong_reverse"};
  ByteReader in = reader_of(chunk.body, "the list of tags");
  const std::size_t tag_count = load_le16(in.take(10));
  if (tag_count == 0) return;
  Element& tags = add_class(builder_->root(), "aseprite:tags");
  std::map<std::string, int> uses;
  for (std::size_t index = 0; index < tag_count; ++index) {
    const ByteView fields = in.take(17);
    const std::string_view own = read_string(in);
    std::string name{own};
    while (++uses[name] > 1) name = fmt::format("{} {}", own, uses[std::string{own}]++);
    Element& tag = add_class(tags, name);
    add_user_data(chunk.user_data, index, tag);
    add_standard(tag, "from", "int", std::to_string(load_le16(fields)));
    add_standard(tag, "to", "int", std::to_string(load_le16(fields, 2)));
    add_standard(tag, "direction", "string",
                 directions[fields[4] < directions.size() ? fields[4] : 0]);
    add_standard(tag, "repeat", "int", std::to_string(load_le16(fields, 5)));
  }
}

void Annotations::describe_map() {
  Element& root = builder_->root();
  add_user_data(sprite_->user_data, 0, root);
  if (const auto [width, height] = sprite_->pixel_ratio; width != height && width * height != 0) {
    add_property(root, "aseprite:pixel-ratio", "string", fmt::format("{}:{}", width, height));
  }
  if (sprite_->frames.size() > 1) {
    std::vector<std::uint32_t> durations(sprite_->frames.size());
    std::ranges::transform(sprite_->frames, durations.begin(),
                           &image::aseprite::Frame::milliseconds);
    add_property(root, "aseprite:durations", "string",
                 fmt::format("{}", fmt::join(durations, " ")));
  }
  for (const OtherChunk& chunk : sprite_->other_chunks) {
    if (chunk.type == image::aseprite::tags_chunk) {
      add_tags(chunk);
    } else if (chunk.type != image::aseprite::slice_chunk &&
               std::ranges::count(editors_chunks, chunk.type) == 0) {
      builder_->lose(fmt::format("the file has a chunk of the unknown type 0x{:04X}", chunk.type),
                     sprite_->where);
    }
  }
}

void Annotations::describe_layer(std::size_t number, Element& layer) {
  add_user_data(sprite_->layers[number].user_data, 0, layer);
  Element cels;
  bool has_z_index = false;
  for (std::size_t frame = 0; frame < sprite_->frames.size(); ++frame) {
    const auto found = sprite_->frames[frame].cels.find(number);
    if (found == sprite_->frames[frame].cels.end()) continue;
    const image::aseprite::Cel& cel = found->second;
    Element own{"property"};
    add_user_data(cel.user_data, 0, own);
    if (cel.z_index != 0) add_standard(own, "z-index", "int", std::to_string(cel.z_index));
    has_z_index |= cel.z_index != 0;
    if (!own.children.empty())
      add_class(cels, std::to_string(frame)).children = std::move(own.children);
  }
  if (!cels.children.empty()) add_class(layer, "aseprite:cels").children = std::move(cels.children);
  if (has_z_index) {
    builder_->lose(
        fmt::format("a cel of layer '{}' has a z-index, and Tiled draws layers in one order",
                    sprite_->layers[number].name),
        sprite_->where);
  }
}

std::vector<Element> Annotations::describe_tileset(const image::aseprite::Tileset& tileset) {
  Element described;
  add_user_data(tileset.user_data, 0, described);
  for (std::size_t id = 0; id < tileset.count && id + 1 < tileset.user_data.size(); ++id) {
    Element tile{"tile"};
    add_user_data(tileset.user_data, id + 1, tile);
    if (tile.children.empty()) continue;
    count({});
    described.children.push_back(std::move(tile.set("id", id)));
  }
  return std::move(described.children);
}

void Annotations::add_slice(const OtherChunk& chunk, Element& layer) {
  ByteReader in = reader_of(chunk.body, "a slice");
  const ByteView fields = in.take(12);
  const std::uint32_t keys = load_le32(fields);
  const std::uint32_t flags = load_le32(fields, 4);
  const std::string_view name = read_string(in);
  for (std::uint32_t key = 0; key < keys; ++key) {
    count(name);
    const std::uint32_t frame = in.u32();
    Element& object = layer.add("object").set("id", builder_->new_object_id()).set("name", name);
    for (const char* side : {"x", "y", "width", "height"}) object.set(side, read_long(in));
    if (frame != 0) object.set("visible", 0);
    if (key == 0) add_user_data(chunk.user_data, 0, object);
    if (frame != 0 || keys > 1)
      add_property(object, "aseprite:frame", "int", std::to_string(frame));
    if ((flags & 1) != 0) read_numbers(in, 0, 4, add_class(object, "aseprite:center"));
    if ((flags & 2) != 0) read_numbers(in, 0, 2, add_class(object, "aseprite:pivot"));
  }
}

void Annotations::add_slices(std::vector<Element>& layers) {
  Element layer{"objectgroup"};
  for (const OtherChunk& chunk : sprite_->other_chunks) {
    if (chunk.type == image::aseprite::slice_chunk) add_slice(chunk, layer);
  }
  if (!layer.children.empty()) layers.push_back(std::move(layer.set("name", "slices")));
}

}  // namespace edkit::aseprite
