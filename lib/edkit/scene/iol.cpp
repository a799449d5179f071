#include "edkit/scene/iol.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>

#include "edkit/base/limits.hpp"
#include "edkit/scene/attr.hpp"
#include "edkit/scene/engine.hpp"

namespace edkit::scene {
namespace {

constexpr std::size_t record_fields = engine::record_size / engine::field_size;
using IolRecord = std::array<std::uint32_t, record_fields>;

/// The places of a record's fields.
namespace field {
constexpr std::size_t x = 0;
constexpr std::size_t y = 1;
constexpr std::size_t rect_x = 2;
constexpr std::size_t rect_y = 3;
constexpr std::size_t attr = 4;
constexpr std::size_t in_use = 5;
constexpr std::size_t slot = 6;
constexpr std::size_t id = 7;
constexpr std::size_t prefab = 8;
constexpr std::size_t angle = 9;
constexpr std::size_t scale_x = 10;
constexpr std::size_t scale_y = 11;
}  // namespace field

static_assert(field::angle * engine::field_size == engine::transform_offset);

/// Calls `visit(place, value)` for each fraction that the record holds.
template <class AnyFields, class Visit>
void for_each_fraction(AnyFields& fields, Visit visit) {
  visit(field::x, fields.position.x);
  visit(field::y, fields.position.y);
  auto& transform = fields.transform;
  if (!transform.on) return;
  std::size_t place = field::angle;
  for (auto* value : {&transform.angle, &transform.scale.x, &transform.scale.y, &transform.offset.x,
                      &transform.offset.y, &transform.origin.x, &transform.origin.y}) {
    visit(place++, *value);
  }
}

/// As floats these are 1/128 to 32768, and in fixed point they would be past 15360.
bool looks_like_float(std::uint32_t bits) {
  const std::uint32_t magnitude = bits & 0x7FFFFFFF;
  return magnitude >= 0x3C000000 && magnitude < 0x47000000;
}

/// Empty if the positions and scales look like some of each.
std::optional<IolNumbers> guess_numbers(const std::vector<IolRecord>& records) {
  bool some_float = false;
  bool some_fixed = false;
  for (const IolRecord& record : records) {
    if (record[field::in_use] == 0) continue;
    Fields fields;
    unpack_attr(record[field::attr], fields);
    for (const std::size_t place : {field::x, field::y, field::scale_x, field::scale_y}) {
      const std::uint32_t bits = record.at(place);
      const bool is_zero = bits == 0 || bits == std::bit_cast<std::uint32_t>(-0.0F);
      if (is_zero || (place > field::y && !fields.transform.on)) continue;
      (looks_like_float(bits) ? some_float : some_fixed) = true;
    }
  }
  if (some_float && some_fixed) return std::nullopt;
  return some_float ? IolNumbers::floating : IolNumbers::fixed;
}

std::vector<IolRecord> split_records(ByteView bytes, const std::string& file) {
  if (const std::size_t spare = bytes.size() % engine::record_size; spare != 0) {
    throw InputError(Location::at_byte(file, bytes.size() - spare), "bad-iol",
                     "the last record has {} of its {} bytes", spare, engine::record_size);
  }
  if (bytes.size() > engine::objects * engine::record_size) {
    throw InputError(Location::in_file(file), "bad-iol", "the file has {} records, and a list {}",
                     bytes.size() / engine::record_size, engine::objects);
  }
  std::vector<IolRecord> records(bytes.size() / engine::record_size);
  std::size_t at = 0;
  for (IolRecord& record : records) {
    for (std::uint32_t& value : record) {
      value = load_le32(bytes, at);
      at += engine::field_size;
    }
  }
  return records;
}

Object decode_record(const IolRecord& record, int number, IolNumbers numbers,
                     const std::string& file) {
  const auto integer = [&](std::size_t place) {
    return static_cast<std::int32_t>(record.at(place));
  };
  const auto out_of_range = [&](std::size_t place, auto value) {
    const std::size_t offset = (number * record_fields + place) * engine::field_size;
    return InputError(Location::at_byte(file, offset), "bad-iol",
                      "record {} has the value {}, which is out of all range", number, value);
  };
  Object object;
  unpack_attr(record[field::attr], object);
  for (const std::size_t place : {field::rect_x, field::rect_y}) {
    if (std::abs(std::int64_t{integer(place)}) > limits::scene_length) {
      throw out_of_range(place, integer(place));
    }
  }
  object.rect.x = integer(field::rect_x);
  object.rect.y = integer(field::rect_y);
  object.id = integer(field::id);
  object.stored = {number, integer(field::prefab), integer(field::slot)};

  for_each_fraction(object, [&](std::size_t place, Fixed& value) {
    const auto real = std::bit_cast<float>(record.at(place));
    const auto found =
        numbers == IolNumbers::fixed ? Fixed{integer(place)} : Fixed::truncated(real);
    if (!found) throw out_of_range(place, real);
    value = *found;
  });
  for (std::size_t place = field::angle; place < record_fields; ++place) {
    const int offset = static_cast<int>(place) * engine::field_size;
    if (is_custom_offset(offset, object.transform.on)) set_custom(object, offset, integer(place));
  }
  return object;
}

/// Keeps the slot that the object came with if that still means the same.
std::int32_t slot_number(const Object& object, const Scene& scene) {
  const auto shows_it = [&](int slot) {
    const auto found = std::ranges::find(scene.bitmaps, slot, &Bitmap::slot);
    return found == scene.bitmaps.end() ? object.bitmap.empty() : found->name == object.bitmap;
  };
  if (object.stored && shows_it(object.stored->slot)) return object.stored->slot;
  if (const Bitmap* bitmap = scene.find_bitmap(object.bitmap)) return bitmap->slot;
  int slot = engine::bitmap_slots - 1;
  while (slot >= 0 && !shows_it(slot)) --slot;
  return slot;
}

std::int32_t prefab_number(const Object& object, const Scene& scene) {
  if (const Prefab* prefab = scene.find_prefab(object.prefab)) return prefab->number;
  return object.stored ? object.stored->prefab_number : engine::prefabs - 1;
}

IolRecord encode_record(const Object& object, const Scene& scene, IolNumbers numbers,
                        Losses& losses) {
  if (!fits_attr(object.rect.size())) {
    losses.drop(scene.locate(object),
                "the size {} x {} has no place in an .iol file, whose sprites are 16 to 512 wide "
                "and 16 to 256 high in steps of 16",
                object.rect.width, object.rect.height);
  }
  if (!object.transform.on && object.transform != Transform{}) {
    losses.drop(scene.locate(object),
                "the values of a transform that is off have no place in an .iol file");
  }
  IolRecord record{};
  const auto set = [&](std::size_t place, std::int32_t value) {
    record.at(place) = static_cast<std::uint32_t>(value);
  };
  for (const auto& [offset, value] : object.custom) set(offset / engine::field_size, value);
  set(field::rect_x, object.rect.x);
  set(field::rect_y, object.rect.y);
  record[field::attr] = pack_attr(object);
  set(field::in_use, -1);
  set(field::slot, slot_number(object, scene));
  set(field::id, object.id);
  set(field::prefab, prefab_number(object, scene));
  for_each_fraction(object, [&](std::size_t place, Fixed value) {
    const auto real = static_cast<float>(value.value());
    set(place, numbers == IolNumbers::fixed ? value.raw : std::bit_cast<std::int32_t>(real));
    if (numbers == IolNumbers::floating && real != value.value()) {
      losses.drop(scene.locate(object), "the last digits of {} have no place in a float",
                  value.decimal());
    }
  });
  return record;
}

}  // namespace

std::vector<std::string> iol_number_names() {
  return {"float", "fixed"};
}

std::optional<IolNumbers> iol_numbers_named(const std::optional<std::string>& name) {
  if (!name) return std::nullopt;
  return name == "float" ? IolNumbers::floating : IolNumbers::fixed;
}

BinaryList read_iol(ByteView bytes, const std::string& file, std::optional<IolNumbers> numbers) {
  const std::vector<IolRecord> records = split_records(bytes, file);
  if (!numbers) numbers = guess_numbers(records);
  if (!numbers) {
    throw InputError(Location::in_file(file), "iol-numbers",
                     "some positions look like floats and some like fixed point; say which they "
                     "are with --iol-numbers float|fixed");
  }
  BinaryList list{*numbers};
  for (std::size_t i = 0; i < records.size(); ++i) {
    if (records[i][field::in_use] == 0) continue;
    list.objects.push_back(decode_record(records[i], static_cast<int>(i), *numbers, file));
  }
  return list;
}

Bytes write_iol(const Scene& scene, IolNumbers numbers, Losses& losses) {
  if (scene.objects.size() > engine::objects) {
    losses.drop(scene.locate(scene.objects[engine::objects]),
                "the last {} of {} objects have no place in an .iol file, which holds {}",
                scene.objects.size() - engine::objects, scene.objects.size(), engine::objects);
  }
  std::vector<IolRecord> records(engine::objects);
  for (std::size_t i = 0; i < std::min(records.size(), scene.objects.size()); ++i) {
    records[i] = encode_record(scene.objects[i], scene, numbers, losses);
  }
  if (numbers == IolNumbers::fixed ? guess_numbers(records) != numbers : !guess_numbers(records)) {
    losses.diagnostics().warning(scene.locate(scene.defined_at), "iol-numbers",
                                 "the values do not show that the list is {0}; read it back with "
                                 "--iol-numbers {0}",
                                 numbers == IolNumbers::fixed ? "fixed" : "float");
  }
  Bytes bytes;
  bytes.reserve(records.size() * engine::record_size);
  for (const IolRecord& record : records) {
    for (const std::uint32_t value : record) append_le32(bytes, value);
  }
  return bytes;
}

}  // namespace edkit::scene
