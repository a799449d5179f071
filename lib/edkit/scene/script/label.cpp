#include "edkit/scene/script/label.hpp"

#include <algorithm>

#include "edkit/base/text.hpp"

namespace edkit::scene {
namespace {

std::string without(std::string_view reserved, std::string_view text) {
  return percent_encoded(text, [&](char c) {
    return static_cast<unsigned char>(c) >= ' ' && reserved.find(c) == std::string_view::npos;
  });
}

}  // namespace

void read_label(std::string_view label, Object& object) {
  object.name.clear();
  object.properties.clear();
  const auto parts = split(label.substr(label.find(':') + 1), '"');
  for (std::size_t i = 0; i + 2 < parts.size(); i += 2) {
    const std::string_view key = trim(parts[i].substr(0, parts[i].rfind('=')));
    const std::size_t colon = key.find(':');
    const std::string_view type = colon == std::string_view::npos ? "string" : key.substr(0, colon);
    if (key == "name") {
      object.name = percent_decoded(parts[i + 1]);
    } else {
      object.properties.push_back({percent_decoded(key.substr(colon + 1)), percent_decoded(type),
                                   percent_decoded(parts[i + 1])});
    }
  }
  std::ranges::sort(object.properties);
}

std::string label_of(const Object& object) {
  constexpr std::string_view in_value = "%\")";
  constexpr std::string_view in_key = "%\") :";
  std::string label = "( tiled: ";
  if (!object.name.empty()) label += fmt::format("name=\"{}\" ", without(in_value, object.name));
  for (const auto& [name, type, value] : object.properties) {
    label += fmt::format("{}:{}=\"{}\" ", without(in_key, type), without(in_key, name),
                         without(in_value, value));
  }
  return label + ')';
}

}  // namespace edkit::scene
