#pragma once

#include "edkit/scene/migrate/parsed_script.hpp"
#include "edkit/scene/migrate/text_edits.hpp"

namespace edkit::scene {

/// Edits after which a script has one object for each of `wanted`, in that order. An object that
/// was there keeps its text, and one that is gone leaves its comments and code.
void arrange_objects(const ParsedScript& parsed, const Scene& wanted, TextEdits& edits);

}  // namespace edkit::scene
