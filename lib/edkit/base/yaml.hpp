#pragma once

#include "edkit/data/yaml.hpp"

namespace edkit {

using YamlNode = data::Node;
using data::parse_yaml;

}  // namespace edkit
