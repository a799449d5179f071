#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "edkit/merge/merge.hpp"

namespace edkit::merge {

enum class Side : std::uint8_t { base, ours, theirs };
inline constexpr std::array all_sides{Side::base, Side::ours, Side::theirs};
inline constexpr std::array both_sides{Side::ours, Side::theirs};

constexpr Side other_than(Side side) {
  return side == Side::ours ? Side::theirs : Side::ours;
}

template <class Value>
struct Three {
  Value base{};
  Value ours{};
  Value theirs{};

  const Value& operator[](Side side) const {
    return *std::array{&base, &ours, &theirs}[static_cast<std::size_t>(side)];
  }
  Value& operator[](Side side) { return const_cast<Value&>(std::as_const(*this)[side]); }

  // The rule of a three-way merge. A conflict keeps our value.
  bool takes_theirs() const { return ours == base && theirs != base; }
  bool conflicts() const { return ours != base && theirs != base && ours != theirs; }
  const Value& merged() const { return takes_theirs() ? theirs : ours; }

  template <class Function>
  auto map(const Function& function) const -> Three<decltype(function(base))> {
    return {function(base), function(ours), function(theirs)};
  }
  /// As `map`, for pointers. A null pointer gives an empty result.
  template <class Function>
  auto of(const Function& function) const {
    using Result = std::decay_t<decltype(std::invoke(function, *base))>;
    return map(
        [&](Value each) { return each != nullptr ? std::invoke(function, *each) : Result{}; });
  }
};

/// A hash of what something means.
using Digest = std::uint64_t;

constexpr Digest mix(Digest seed, Digest value) {
  // Digests are summed, so the last step must not be a multiplication, which sums pass through.
  Digest spread = (seed * 0x9E3779B97F4A7C15) ^ ((value + 1) * 0xBF58476D1CE4E5B9);
  spread = (spread ^ (spread >> 31)) * 0x94D049BB133111EB;
  return spread ^ (spread >> 29);
}

template <class... Values>
Digest digest_of(const Values&... values) {
  Digest digest = 1;
  ((digest = mix(digest, std::hash<Values>{}(values))), ...);
  return digest;
}

struct Node;
using Nodes = std::vector<Node*>;
/// One thing in the three versions. It is null in a version that lacks the thing.
using Versions = Three<Node*>;

enum class Role : std::uint8_t { other, tileset, layer, object, cells };

/// An element of one version. Its gids, places and ids are rewritten to those of the merged map, so
/// that the versions can be compared field by field.
struct Node {
  const tiled::Element* source = nullptr;
  /// The element without its children. The words of a `text` are here an attribute named "text".
  tiled::Element self;
  Side side = Side::base;
  Role role = Role::other;
  Node* parent = nullptr;
  std::vector<Node> children;
  /// Of the `data` of a tile layer.
  const tiled::Cells* cells = nullptr;

  /// Leaves out the id, the place, and the layers and objects of a layer.
  Digest content = 0;
  /// The content and the place.
  Digest digest = 0;

  Versions versions;
  /// It was paired on little evidence, so its fields are not mixed with another side's changes.
  bool is_guess = false;
  /// A change on its side needs this tileset or object.
  bool is_needed = false;
  /// The highest tile of a tileset that such a change needs.
  std::uint32_t last_needed = 0;
  bool is_merged = false;

  std::string_view name() const { return self.name; }
  std::string_view get(std::string_view attribute) const { return self.get(attribute); }
  double number(std::string_view attribute) const { return self.number(attribute); }
  /// The attribute that has this modern name, or null.
  const tiled::Attribute* field(std::string_view modern) const;
  /// The same for all versions of one thing.
  const Node* identity() const;
  /// Whether an object has the place of another, which may be null.
  bool is_at(const Node* other) const;
  bool has_place() const { return role == Role::object || self.name == "imagelayer"; }
  /// In pixels. Does nothing to a node without a place.
  void move_by(map::Vector distance);
  /// Layers and their objects may move to another parent.
  bool can_move() const { return role == Role::layer || role == Role::object; }
  /// Whether leaving the element out means the same as leaving it empty.
  bool is_wrapper() const;
  /// What tells it from siblings of its kind, such as a property's name. It may be empty.
  std::string_view label() const;
};

/// Fills `root`, which must not move afterwards.
void build_tree(const tiled::Document& document, Side side, Node& root);
/// Sets the digests of a tree whose cells have theirs.
void compute_digests(Node& node);
/// The descendants that have a role, in the order of the file.
Nodes find_all(Node& root, Role role);

/// Whether the attribute tells how the file was saved or follows from others, and so cannot
/// conflict.
bool is_derived(const tiled::Element& element, std::string_view attribute);

/// Starts a conflict about `node`, without its values. Too many conflicts end the merge.
Conflict& add_conflict_to(std::vector<Conflict>& conflicts, const Node& node);
/// Ends the merge, because a change has no sure place in the result.
[[noreturn]] void refuse(const Node& node, std::string_view reason);
/// "layer 'sky'", "property 'speed' of object 7 'bat' of layer 'enemies'".
std::string title_of(const Node& node);
/// All that an element says, on one line.
std::string summary_of(const Node* node);

}  // namespace edkit::merge
