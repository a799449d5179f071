#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "edkit/base/suggestion.hpp"
#include "edkit/base/text.hpp"
#include "edkit/inspect/check/tiled_checks.hpp"
#include "edkit/tiled/project.hpp"

namespace edkit::inspect {
namespace {

using tiled::Element;

/// "int", "Direction".
std::string_view type_name(const Element& property) {
  if (const std::string_view custom = property.get("propertytype"); !custom.empty()) return custom;
  return property.get("type").empty() ? "string" : property.get("type");
}

bool has_number(const tiled::EnumType& type, std::int64_t number) {
  const auto count = static_cast<std::int64_t>(type.values.size());
  // Tiled's integers have 32 bits and a sign, so the last flag makes one negative.
  if (type.is_flags && count >= 32) return true;
  return number >= 0 && number < (type.is_flags ? std::int64_t{1} << count : count);
}

class TypeChecks {
 public:
  explicit TypeChecks(const MapCheck& check)
      : document_(&check.document),
        project_(document_->project.get()),
        diagnostics_(&check.diagnostics) {
    tiled::for_each_layer(document_->layers, [&](const tiled::Layer& layer) {
      for (const tiled::Object& object : layer.objects) {
        object_classes_[object.element] = class_of(object, *document_);
      }
    });
  }

  void run() {
    for_each_element(*document_, [&](const Element& element) {
      is_property(element) ? check_property(element) : check_owner(element);
    });
  }

 private:
  void check_owner(const Element& owner) {
    const std::string_view use =
        tiled::is_layer(owner.name) ? "layer" : std::string_view{owner.name};
    // Tiled has changed its word for the class of an object or a tile twice.
    const bool says_type = (use == "object" || use == "tile") && owner.get("class").empty();
    const std::string_view attribute = says_type ? "type" : "class";
    const std::string_view own = owner.get(attribute);
    const auto object = object_classes_.find(&owner);
    const std::string_view name = object != object_classes_.end() ? object->second : own;
    if (name.empty()) return;
    const tiled::ClassType* type = project_->find_class(name, use);
    // An object takes the class of its tile, whatever that is meant for.
    if (type != nullptr && (own.empty() || type->serves(use))) {
      check_members(owner, name, *type);
    } else if (!own.empty()) {
      report_class(span_of(owner, attribute), name, use);
    }
  }

  void report_class(Span at, std::string_view name, std::string_view use) {
    if (!reported_.emplace(at.source, name, use).second) return;
    if (project_->find_class(name, "object") != nullptr) {
      diagnostics_->warning(at, "class-undefined", "the project's class '{}' is not meant for {}s",
                            name, use);
      return;
    }
    std::vector<std::string_view> known;
    for (const auto& [each, type] : project_->classes) {
      if (type.serves(use)) known.push_back(each);
    }
    // Without any, the project treats the class of such things as free text.
    if (known.empty()) return;
    diagnostics_->warning(at, "class-undefined", "the project defines no class '{}'{}", name,
                          did_you_mean(name, known));
  }

  void check_property(const Element& property) {
    const std::string_view name = property.get("propertytype");
    if (name.empty()) return;
    const Span at = span_of(property, "propertytype");
    const bool is_class = property.get("type") == "class";
    if (const auto* type = project_->find_class(name); is_class && type != nullptr) {
      check_members(property, name, *type);
    } else if (const auto* choices = project_->find_enum(name); !is_class && choices != nullptr) {
      check_enum(property, name, *choices);
    } else if (reported_.emplace(at.source, name, "property").second) {
      diagnostics_->warning(at, "class-undefined", "the project defines no {} '{}'",
                            is_class ? "class" : "enum", name);
    }
  }

  void check_members(const Element& owner, std::string_view name, const tiled::ClassType& type) {
    const Element* properties = owner.child("properties");
    if (properties == nullptr) return;
    for (const Element& property : properties->children) {
      const tiled::Property* member = find_property(type.members, property.get("name"));
      if (member == nullptr && is_property(owner)) {
        Suggestion suggestion{property.get("name")};
        for (const tiled::Property& each : type.members) suggestion.consider(each.name);
        diagnostics_->warning(span_of(property, "name"), "member-undefined",
                              "the class '{}' has no member '{}'{}", name, property.get("name"),
                              suggestion.hint());
      } else if (member != nullptr && type_name(property) != type_name(*member->element)) {
        diagnostics_->warning(span_of(property, "name"), "member-type",
                              "'{}' has the type {} here, and {} in the class '{}'", member->name,
                              type_name(property), type_name(*member->element), name);
      }
    }
  }

  void check_enum(const Element& property, std::string_view name, const tiled::EnumType& type) {
    const std::string_view value = property.get("value");
    const auto report = [&](std::string_view wrong) {
      diagnostics_->warning(span_of(property, "value"), "enum-value-undefined",
                            "the enum '{}' has no value '{}'{}", name, wrong,
                            did_you_mean(wrong, type.values));
    };
    if (property.get("type") == "int") {
      if (!has_number(type, parse_integer(value).value_or(0))) report(value);
      return;
    }
    for (const std::string_view each : type.is_flags ? split(value, ',') : std::vector{value}) {
      if (!each.empty() && std::ranges::find(type.values, each) == type.values.end()) report(each);
    }
  }

  const tiled::Document* document_;
  const tiled::ProjectSettings* project_;
  Diagnostics* diagnostics_;
  /// Of the map's objects, which may have theirs from a template or a tile.
  std::map<const Element*, std::string_view> object_classes_;
  /// The file, the name and the use of each type that has been reported.
  std::set<std::tuple<const Source*, std::string_view, std::string_view>> reported_;
};

}  // namespace

void check_custom_types(const MapCheck& check) {
  TypeChecks{check}.run();
}

}  // namespace edkit::inspect
