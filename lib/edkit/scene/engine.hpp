#pragma once

#include <cstddef>

/// The sizes of the engine's tables and buffers.
namespace edkit::scene::engine {

// No script can state a scene past these limits, so passing a limit is an error.
constexpr int layers = 4;
constexpr int bitmap_slots = 128;
/// Only the slots below this have tile attributes.
constexpr int tileset_slots = 64;
constexpr int prefabs = 256;
constexpr int scene_indexes = 256;
constexpr std::size_t record_nesting = 16;

// An object is a record of 32-bit fields. A game may use the transform's part while that is off.
constexpr int record_size = 256;
constexpr int field_size = 4;
constexpr int transform_offset = 36;
constexpr int custom_offset = 64;

// Only the engine has these limits, so passing a limit is a warning.
constexpr std::size_t objects = 256;
constexpr std::size_t layer_cells = 65'536;
constexpr std::size_t tile_attributes = 1024;
constexpr std::size_t name_bytes = 31;
constexpr std::size_t layer_path_bytes = 63;
constexpr std::size_t scene_path_bytes = 127;

}  // namespace edkit::scene::engine
