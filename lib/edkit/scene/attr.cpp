#include "edkit/scene/attr.hpp"

#include <algorithm>

#include "edkit/base/bit_field.hpp"
#include "edkit/scene/engine.hpp"

namespace edkit::scene {
namespace {

constexpr int size_step = 16;

/// A length in steps, less one.
template <unsigned Low, unsigned Width>
struct AttrLength {
  using Bits = BitField<Low, Width, std::uint32_t>;

  static int get(std::uint32_t attr) { return static_cast<int>(Bits::get(attr) + 1) * size_step; }
  static std::uint32_t of(int length) {
    const int steps = std::clamp<int>(image::ceil_div(length, size_step), 1, Bits::max + 1);
    return *Bits::with(0, static_cast<unsigned>(steps - 1));
  }
};

using AttrWidth = AttrLength<0, 5>;
using AttrHeight = AttrLength<8, 4>;
using AttrFlip = BitField<12, 2, std::uint32_t>;
using AttrTransform = BitField<31, 1, std::uint32_t>;

}  // namespace

void unpack_attr(std::uint32_t attr, Fields& fields) {
  fields.rect.width = AttrWidth::get(attr);
  fields.rect.height = AttrHeight::get(attr);
  fields.flip = AttrFlip::get(attr);
  fields.transform.on = AttrTransform::get(attr) != 0;
  fields.flags = flags_of(attr);
}

std::uint32_t pack_attr(const Fields& fields) {
  return flags_of(fields.flags) | AttrWidth::of(fields.rect.width) |
         AttrHeight::of(fields.rect.height) | *AttrFlip::with(0, fields.flip & AttrFlip::max) |
         (fields.transform.on ? AttrTransform::mask : 0);
}

bool fits_attr(image::Size size) {
  return AttrWidth::get(AttrWidth::of(size.width)) == size.width &&
         AttrHeight::get(AttrHeight::of(size.height)) == size.height;
}

std::uint32_t flags_of(std::uint32_t attr) {
  return attr &
         ~(AttrWidth::Bits::mask | AttrHeight::Bits::mask | AttrFlip::mask | AttrTransform::mask);
}

bool is_custom_offset(std::int64_t offset, bool transform_on) {
  const int first = transform_on ? engine::custom_offset : engine::transform_offset;
  return offset >= first && offset < engine::record_size && offset % engine::field_size == 0;
}

void set_custom(Fields& fields, int offset, std::int32_t value) {
  if (value == 0) {
    fields.custom.erase(offset);
  } else {
    fields.custom[offset] = value;
  }
}

std::map<int, std::int32_t> custom_changes(const Fields& from, const Fields& to) {
  std::map<int, std::int32_t> changes = to.custom;
  for (const auto& [offset, value] : from.custom) {
    if (changes[offset] == value) changes.erase(offset);
  }
  return changes;
}

}  // namespace edkit::scene
