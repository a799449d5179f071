#pragma once

#include "edkit/base/json.hpp"
#include "edkit/base/yaml.hpp"

namespace edkit::scene {

constexpr JsonFormat compiled_json{.error_id = "json-syntax", .cells_key = "cells"};

/// The tree that the same scene has in YAML, except that rows of cells are left unread.
YamlNode parse_compiled_json(const Source& source);

/// A row with its cells, whether it was left unread or not.
YamlNode with_cells(const YamlNode& row);

}  // namespace edkit::scene
