#pragma once

#include <string>
#include <vector>

#include "edkit/superzz/server/analysis.hpp"

namespace edkit::server {

/// An entry of a source's outline.
struct TableSymbol {
  tables::TableKind kind;
  /// "menu F1", "editor of _BAT, _OWL", "revealing list WALLS".
  std::string name;
  /// Its first heading, if it has one.
  std::string heading;
  /// From its root or label to its last statement, or to where the next entry point starts.
  Span whole;
  /// The root or the label.
  Span title;
};

/// One for each entry point, in the order of the source.
std::vector<TableSymbol> symbols_of(const Analysis& analysis);

}  // namespace edkit::server
