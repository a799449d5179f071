#pragma once

#include <string>

#include "edkit/superzz/server/analysis.hpp"

/// Menus and forms as the editor draws them, in lines of UTF-8 without the blank margins. Each
/// function gives nothing where there is no such screen, and leaves out entries that have mistakes.
namespace edkit::server {

/// The menu or the form that a step is part of. A step under a condition is made to show.
std::string screen_around(const Analysis& analysis, const tables::Step& step);
/// The menu, or the first form of the editor, that starts at an address.
std::string screen_from(const Analysis& analysis, tables::Address address);

}  // namespace edkit::server
