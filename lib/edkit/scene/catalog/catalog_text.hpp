#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "edkit/scene/catalog/catalog.hpp"

/// The forms of a catalog: see prefabdump(1).
namespace edkit::scene {

/// "text", "json", "yaml", "csv" and "c".
std::vector<std::string> catalog_formats();
/// The one that a file's ending names, or else text.
std::string catalog_format_of(const Path& output);
/// `format` is one of `catalog_formats`.
std::string write_catalog(const Catalog& catalog, std::string_view format);

}  // namespace edkit::scene
