#pragma once

#include <cstdint>
#include <map>
#include <string_view>

#include "edkit/scene/scene.hpp"

/// The engine's `attr` word, which packs a sprite's size, flips and transform switch.
namespace edkit::scene {

/// Sets the size, the flips, the transform switch and the flags.
void unpack_attr(std::uint32_t attr, Fields& fields);
/// A size that the word cannot hold is rounded up, or down to the largest.
std::uint32_t pack_attr(const Fields& fields);
bool fits_attr(image::Size size);
/// The bits of `attr` that `Fields::flags` holds.
std::uint32_t flags_of(std::uint32_t attr);

/// Whether a custom field may stand at a byte offset of the engine's record.
bool is_custom_offset(std::int64_t offset, bool transform_on);
constexpr std::string_view custom_offset_rule =
    "an offset in steps of 4 from 64 to 252, or from 36 while the transform is off";
/// Sets a custom field, or removes it if `value` is 0.
void set_custom(Fields& fields, int offset, std::int32_t value);
/// The custom fields to set, by offset, to turn `from` into `to`. A field that must go is 0.
std::map<int, std::int32_t> custom_changes(const Fields& from, const Fields& to);

}  // namespace edkit::scene
