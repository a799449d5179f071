#pragma once

#include "edkit/bridge/notes.hpp"
#include "edkit/scene/scene.hpp"

/// The fields of a prefab or an object as notes.
namespace edkit::bridge {

/// What an object in Tiled has from its prefab, which may be null: all but a place.
scene::Fields inherited_fields(const scene::Prefab* prefab);

/// Notes each field that differs from `base`.
void write_fields(const scene::Fields& fields, const scene::Fields& base, NoteWriter& notes);
/// Overrides each field that has a note. A bitmap must be one of `tables`.
void read_fields(NoteReader& notes, const scene::Tables& tables, scene::Fields& fields);

}  // namespace edkit::bridge
