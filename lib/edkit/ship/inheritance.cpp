#include <algorithm>
#include <set>

#include "edkit/base/limits.hpp"
#include "edkit/ship/map_export.hpp"
#include "edkit/tiled/project.hpp"

namespace edkit::ship {
namespace {

using tiled::Attribute;
using tiled::Element;

/// Adds the properties that `heir` lacks, and sorts all by name as Tiled does.
void put_properties_beneath(Element& heir, const Element& source) {
  const Element* inherited = source.child("properties");
  if (inherited == nullptr || inherited->children.empty()) return;
  if (heir.child("properties") == nullptr) {
    heir.children.insert(heir.children.begin(), {"properties", heir.at});
  }
  const auto name_of_property = [](const Element& property) { return property.get("name"); };
  std::vector<Element>& list = heir.child("properties")->children;
  std::set<std::string, std::less<>> own;
  for (const Element& property : list) own.emplace(name_of_property(property));
  for (const Element& property : inherited->children) {
    if (!own.contains(name_of_property(property))) list.push_back(property);
  }
  std::ranges::stable_sort(list, {}, name_of_property);
}

std::string_view class_of(const Element& element) {
  return element.get(class_attribute(element));
}

void inherit_class(Element& heir, const Element& source) {
  if (!class_of(heir).empty() || class_of(source).empty()) return;
  heir.replace(class_attribute(source), class_of(source));
}

/// Null if the element has no class, or a class that is not meant for such elements.
const tiled::ClassType* class_type_of(const Element& element,
                                      const tiled::ProjectSettings& project) {
  if (tiled::is_property(element.name)) {
    return element.get("type") == "class" ? project.find_class(element.get("propertytype"))
                                          : nullptr;
  }
  const std::string_view use = tiled::is_layer(element.name) ? "layer" : element.name.c_str();
  const tiled::ClassType* type = project.find_class(class_of(element), use);
  return type != nullptr && type->serves(use) ? type : nullptr;
}

void inherit(Element& heir, const Element& source, Export& job) {
  const Element* properties = source.child("properties");
  if (properties == nullptr) return;
  job.inherited_bytes += memory_of(*properties);
  check_bytes(job.inherited_bytes, limits::inherited_bytes, heir.at,
              "inherited properties pass the limit of {} MiB here");
  put_properties_beneath(heir, source);
}

}  // namespace

void detach(Element& instance, const Element& base) {
  instance.remove("template");
  inherit_class(instance, base);
  if (instance.get("name").empty()) instance.remove("name");
  const auto has = [&](const char* side) { return instance.number(side) > 0; };
  if (!has("width") || !has("height")) {
    instance.remove("width");
    instance.remove("height");
  }
  for (const char* name : {"name", "width", "height", "rotation", "opacity", "visible"}) {
    const Attribute* inherited = base.find(name);
    if (inherited != nullptr && instance.find(name) == nullptr) {
      instance.attributes.push_back(*inherited);
    }
  }
  put_properties_beneath(instance, base);
  const auto is_shape = [](const Element& child) {
    return child.name != "properties" && !child.foreign;
  };
  if (std::ranges::none_of(instance.children, is_shape)) {
    std::ranges::copy_if(base.children, std::back_inserter(instance.children), is_shape);
  }
}

void inherit_from_tile(Element& object, const Element& tile, Export& job) {
  inherit_class(object, tile);
  inherit(object, tile, job);
}

void resolve_classes(Element& element, Export& job) {
  const auto& project = job.document.project;
  if (!project) return;
  if (const tiled::ClassType* type = class_type_of(element, *project)) {
    inherit(element, relocated_base(*type->element, project->file, job), job);
  }
  for (Element& child : element.children) resolve_classes(child, job);
}

}  // namespace edkit::ship
