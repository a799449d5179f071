#pragma once

#include <string>
#include <string_view>

#include "edkit/superzz/tables/outline/root.hpp"
#include "edkit/superzz/tables/outline/step.hpp"
#include "edkit/superzz/world/elements.hpp"

/// What cells mean, in plain words and on one line. `elements` may be null.
namespace edkit::tables {

/// "number item: bits 0-3 of the parameter; 1 to 12". Every flag and `which` is spelled out.
std::string describe(const Step& step, const world::Elements* elements);
/// The string of a calculation or a colon command in words, with a line for each of its parts.
/// Empty for any other step, and for a command that the editor refuses.
std::string explain_string(const Step& step, std::string_view text);

/// "yellow on blue".
std::string describe_color(unsigned color);

/// "DOOR", or "element 9" for one with no name.
std::string describe_element(unsigned kind, const world::Elements* elements);

/// "the menu of F3".
std::string describe(const Root& root, const world::Elements* elements);

}  // namespace edkit::tables
