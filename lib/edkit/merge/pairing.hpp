#pragma once

#include "edkit/merge/node.hpp"

/// Each function fills in the `versions` of the nodes that are one thing in two versions. It tries
/// the surest evidence first.
namespace edkit::merge {

using Pairing = void (*)(const Nodes& before, const Nodes& after);

void pair_tilesets(const Nodes& before, const Nodes& after);
void pair_layers(const Nodes& before, const Nodes& after);
/// The layers must have been paired.
void pair_objects(const Nodes& before, const Nodes& after);
/// For the other children of one element.
void pair_by_label(const Nodes& before, const Nodes& after);
/// For objects that both sides added.
void pair_new_objects(const Nodes& before, const Nodes& after);

/// Pairs the base with each side, and then what both sides added.
void pair_versions(const Three<Nodes>& nodes, Pairing with_base, Pairing added);
void link(Node& before, Node& after);

}  // namespace edkit::merge
