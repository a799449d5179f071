#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "edkit/base/text.hpp"
#include "edkit/merge/pairing.hpp"
#include "edkit/merge/steps.hpp"
#include "edkit/tiled/meaning.hpp"

namespace edkit::merge {
namespace {

using tiled::Attribute;
using tiled::Element;

/// Our version if there is one, and otherwise theirs.
Node& kept_of(const Versions& versions) {
  return versions.ours != nullptr ? *versions.ours : *versions.theirs;
}

Versions alone(Node& node) {
  return node.side == Side::ours ? Versions{.ours = &node} : Versions{.theirs = &node};
}

Three<const Node*> parents_of(const Versions& versions) {
  return versions.of([](const Node& each) { return each.parent->identity(); });
}

/// Whether the side that keeps a node has changed the node, which the other side deleted.
bool is_changed(const Node& node) {
  const Node* base = node.versions.base;
  if (base == nullptr || base->parent->identity() != node.parent->identity()) return true;
  if (node.versions[other_than(node.side)] != nullptr) return false;  // it lives on elsewhere
  const auto keeps_parent = [](const Node& child) { return child.can_move() && is_changed(child); };
  return node.is_needed || node.digest != base->digest ||
         std::ranges::any_of(node.children, keeps_parent);
}

/// Whether the fields of an element mean nothing apart, so that one side's element is taken whole.
bool is_indivisible(const Versions& versions) {
  const auto colours = [](const Node& set) {
    return std::ranges::count(set.children, "wangcolor", &Node::name);
  };
  const Node& ours = *versions.ours;
  return std::ranges::any_of(all_sides, [&](Side side) {
    const Node* node = versions[side];
    if (node == nullptr) return false;
    const std::string_view name = node->name();
    if (name != ours.name()) return true;
    if (name == "property") {
      return node->get("type") != "class" || node->get("propertytype") != ours.get("propertytype");
    }
    if (name == "tileset") return node->get("source").empty() != ours.get("source").empty();
    // Deleting a colour numbers the others anew.
    if (name == "wangset")
      return versions.base != nullptr && colours(*node) < colours(*versions.base);
    const bool is_opaque = name == "data" || node->source->foreign;
    return is_opaque || name == "animation" || name == "terraintypes";
  });
}

/// In one spelling, with a default spelled out. It is "none" if the node or the field is absent.
std::string meaning_of(const Node* node, std::string_view field) {
  const Attribute* attribute = node != nullptr ? node->field(field) : nullptr;
  if (attribute != nullptr) return tiled::attribute_meaning(field, attribute->value);
  const bool inherits = node != nullptr && node->self.find("template") != nullptr;
  return std::string{inherits ? "none" : tiled::usual_meaning(field).value_or("none")};
}

struct TreeMerger {
  const CellMerger& cells;

  /// With `is_restored`, the other side deleted this node or an ancestor, and is overruled.
  Element build(const Versions& versions, bool is_restored = false) {
    Node& node = kept_of(versions);
    node.is_merged = true;
    Element element = node.self;
    if (node.is_wrapper() || (versions.ours != nullptr && versions.theirs != nullptr)) {
      merge_fields(versions, element);
    }
    if (element.name == "text" && !node.source->foreign) {
      element.text = element.get("text");
      element.remove("text");
    } else {
      element.bulk = node.source->bulk;
      element.text = node.source->text;
      element.foreign = node.source->foreign;
      element.decoded = node.source->decoded;
    }
    if (element.name == "object") note_tile(versions, element);
    merge_children(versions, is_restored, element);
    return element;
  }

  void add_conflict(const Node& node, std::string_view aspect, Three<std::string> values) const {
    Conflict& conflict = add_conflict_to(cells.conflicts, node);
    if (!aspect.empty()) conflict.subject = fmt::format("{} of {}", aspect, conflict.subject);
    conflict.base = std::move(values.base);
    conflict.ours = std::move(values.ours);
    conflict.theirs = std::move(values.theirs);
  }

  /// Empty if the node is deleted.
  std::optional<Element> merge_node(const Versions& versions, bool is_restored) {
    Node& node = kept_of(versions);
    if (versions.ours != nullptr && versions.theirs != nullptr) return merge_both(versions);
    if (versions.base == nullptr || is_restored) return build(alone(node), is_restored);
    if (node.is_wrapper() && versions.base->is_wrapper()) {
      Element element = build(versions);
      const auto is_id = [](const Attribute& each) { return each.name == "id"; };
      if (element.children.empty() && std::ranges::all_of(element.attributes, is_id)) return {};
      return element;
    }
    if (!is_changed(node)) return {};
    Three<std::string> values = versions.map(summary_of);
    if (node.is_needed) values[node.side].insert(0, "a new use of ");
    add_conflict(node, "", std::move(values));
    // The map would be invalid without a tileset whose tiles it shows.
    const bool stays = node.side == Side::ours || (node.role == Role::tileset && node.is_needed);
    return stays ? std::optional{build(alone(node), true)} : std::nullopt;
  }

  Element merge_both(const Versions& versions) {
    Node& ours = *versions.ours;
    Node& theirs = *versions.theirs;
    if (ours.role == Role::tileset) check_tile_numbers(versions);
    if (ours.can_move() && parents_of(versions).conflicts()) {
      add_conflict(ours, "the layer or group", versions.map([](const Node* each) {
        return each != nullptr ? title_of(*each->parent) : "none";
      }));
    }
    const auto digests = versions.of(&Node::digest);
    const bool is_whole = is_indivisible(versions);
    // Two objects that the sides moved to one place are surely the same.
    const bool meet = ours.name() == "object" && ours.is_at(&theirs);
    if ((is_whole || ((ours.is_guess || theirs.is_guess) && !meet)) && digests.conflicts()) {
      add_conflict(ours, "", versions.map(summary_of));
      return build(alone(ours));
    }
    // Most objects are unchanged, and need no look at their children.
    const bool is_settled =
        ours.role == Role::object && !digests.takes_theirs() && !digests.conflicts();
    if (!is_whole && !is_settled) return build(versions);
    Element element = build(alone(digests.takes_theirs() ? theirs : ours));
    if (element.name == ours.name()) element.at = ours.self.at;
    return element;
  }

  /// When a sheet changes its width, the tiles below its first row get other numbers. The other
  /// side painted by the old numbers.
  void check_tile_numbers(const Versions& tilesets) const {
    const auto labels = tilesets.of(&Node::label);
    const Node& painter = labels.takes_theirs() ? *tilesets.ours : *tilesets.theirs;
    if (painter.parent->name() == "template" && labels.ours != labels.theirs && painter.is_needed)
      refuse(painter, "one side chose another of its tiles, and the other side another tileset");
    const Three<int> columns = tilesets.of(columns_of);
    if (columns.ours == columns.theirs || columns.ours == 0 || columns.theirs == 0) return;
    const Node& unaware = columns.takes_theirs() ? *tilesets.ours : *tilesets.theirs;
    if (std::cmp_less(unaware.last_needed, std::min(columns.ours, columns.theirs))) return;
    add_conflict(*tilesets.ours, "the tile numbers",
                 columns.map([](int count) { return fmt::format("{} columns", count); }));
  }

  void note_tile(const Versions& versions, const Element& object) const {
    const std::string_view gid = object.get("gid");
    const auto gids =
        kept_of(versions).versions.of([](const Node& each) { return each.get("gid"); });
    if (gid.empty() || gids.ours == gids.theirs) return;
    cells.tilesets.need(gid == gids.ours ? Side::ours : Side::theirs,
                        static_cast<tiled::Gid>(parse_integer(gid).value_or(0)));
  }

  void merge_fields(const Versions& versions, Element& element) const {
    const Node& node = kept_of(versions);
    // A new attribute follows the same attribute as in theirs.
    std::string_view previous;
    if (versions.theirs != nullptr) {
      for (const Attribute& attribute : versions.theirs->self.attributes) {
        merge_field(versions, tiled::modern_name(element, attribute.name), previous, element);
        if (element.find(attribute.name) != nullptr) previous = attribute.name;
      }
    }
    for (const Attribute& attribute : node.self.attributes) {
      const std::string_view name = tiled::modern_name(element, attribute.name);
      if (versions.theirs == nullptr || versions.theirs->field(name) == nullptr) {
        merge_field(versions, name, {}, element);
      }
    }
  }

  void merge_field(const Versions& versions, std::string_view name, std::string_view previous,
                   Element& element) const {
    const Node& node = kept_of(versions);
    const auto fields = versions.of([&](const Node& each) { return each.field(name); });
    const bool is_in_both = fields.ours != nullptr && fields.theirs != nullptr;
    if (name == "id" || (is_in_both && fields.ours->value == fields.theirs->value)) return;
    const auto values = versions.map([&](const Node* each) { return meaning_of(each, name); });
    if (is_derived(node.self, name)) {
      const bool is_bookkeeping =
          name.ends_with("version") || name.starts_with("next") || name == "compressionlevel";
      if (!is_in_both || is_bookkeeping) return;
    } else if (values.conflicts()) {
      add_conflict(node, fmt::format("'{}'", name), values);
    }
    const Attribute* taken = values.takes_theirs() ? fields.theirs : fields.ours;
    const Attribute* old = node.field(name);
    if (taken == old) return;
    auto& attributes = element.attributes;
    auto at =
        std::ranges::find(attributes, old != nullptr ? old->name : previous, &Attribute::name);
    if (old == nullptr) {
      attributes.insert(at == attributes.end() ? attributes.begin() : std::next(at), *taken);
    } else if (taken != nullptr) {
      *at = {old->name, taken->value, taken->at, taken->bare};
    } else if (at != attributes.end()) {
      attributes.erase(at);
    }
  }

  /// Pairs the children that cannot move, and leaves out those that move to another parent.
  static Three<Nodes> children_of(const Versions& versions) {
    Three<Nodes> all;
    Three<Nodes> shapes;
    Three<Nodes> others;
    for (const Side side : all_sides) {
      if (versions[side] == nullptr) continue;
      for (Node& child : versions[side]->children) {
        const bool is_in_both = child.versions.ours != nullptr && child.versions.theirs != nullptr;
        if (is_in_both && parents_of(child.versions).merged() != child.parent->identity()) continue;
        all[side].push_back(&child);
        if (child.can_move() || child.role == Role::tileset) continue;
        const bool is_shape = child.name() == "object" && child.parent->name() == "objectgroup";
        (is_shape ? shapes : others)[side].push_back(&child);
      }
    }
    if (all.base.empty() && (all.ours.empty() || all.theirs.empty())) return all;
    pair_versions(others, pair_by_label, pair_by_label);
    pair_versions(shapes, pair_objects, pair_new_objects);
    merge_ids(shapes, 1);
    return all;
  }

  void merge_children(const Versions& versions, bool is_restored, Element& element) {
    const Three<Nodes> children = children_of(versions);
    std::vector<Three<Nodes>> reordered;
    const Nodes order = children.theirs.empty() ? children.ours : merge_order(children, reordered);
    // Objects that are drawn from the top down have no order to quarrel over.
    if (element.name != "objectgroup" || element.get("draworder") == "index") {
      for (const Three<Nodes>& stack : reordered) {
        add_conflict(kept_of(versions), "the order", stack.map([](const Nodes& nodes) {
          return fmt::format("'{}'",
                             fmt::join(nodes | std::views::transform(&Node::label), "', '"));
        }));
      }
    }
    Nodes tilesets;
    for (Node* child : order) {
      if (child->role == Role::tileset) {
        tilesets.push_back(child);
      } else if (child->role == Role::cells) {
        Element data = cells.merge(child->versions, element);
        element.children.push_back(std::move(data));
      } else if (auto merged = merge_node(child->versions, is_restored)) {
        element.children.push_back(std::move(*merged));
      }
    }
    add_tilesets(tilesets, element);
  }

  /// Tilesets are merged last, once it is known which are needed. Tiled wants them before all use.
  void add_tilesets(Nodes& tilesets, Element& root) {
    if (tilesets.empty()) return;
    std::ranges::stable_sort(tilesets, {},
                             [](const Node* each) { return each->number("firstgid"); });
    auto at = std::ranges::find_if(root.children, [&](const Element& child) {
      const bool was_after = child.at.source == tilesets.front()->self.at.source &&
                             child.at.begin > tilesets.front()->self.at.begin;
      return was_after || tiled::is_layer(child.name) || child.name == "object";
    });
    for (const Node* tileset : tilesets) {
      if (auto merged = merge_node(tileset->versions, false)) {
        at = std::next(root.children.insert(at, std::move(*merged)));
      }
    }
  }
};

}  // namespace

Element merge_trees(const Versions& roots, const CellMerger& cells) {
  return TreeMerger{cells}.build(roots);
}

}  // namespace edkit::merge
