#pragma once

#include <string>

#include "edkit/data/node.hpp"

namespace edkit::data {

/// A chunk for any Lua from 5.1 on, which returns the tree as a table. A scalar without quotes is a
/// number, `true`, `false`, or a JSON array of whole numbers. Any other is written as a string, so
/// no text can become code.
std::string write_lua(const Node& root);

}  // namespace edkit::data
