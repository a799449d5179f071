#pragma once

#include "edkit/data/node.hpp"

namespace edkit::data {

/// Throws an `InputError` for bad syntax, a repeated key, a second document, or aliases and nesting
/// past the limits.
Node parse_yaml(const Source& source);

}  // namespace edkit::data
