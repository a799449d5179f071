#pragma once

#include <string>

#include "edkit/scene/catalog.hpp"
#include "edkit/scene/data_writer.hpp"

/// The forms of a catalog: see prefabdump(1).
namespace edkit::scene {

std::string catalog_as_text(const Catalog& catalog);
std::string catalog_as_data(const Catalog& catalog, DataFormat format);
std::string catalog_as_csv(const Catalog& catalog);
std::string catalog_as_c_header(const Catalog& catalog);

}  // namespace edkit::scene
