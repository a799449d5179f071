#pragma once

#include "edkit/data/writer.hpp"

namespace edkit::scene {

using DataFormat = data::Syntax;

}  // namespace edkit::scene
