#include <utility>

#include "edkit/superzz/editor/view/code_page.hpp"
#include "edkit/superzz/server/queries.hpp"

namespace edkit::server {
namespace {

using tables::Op;
using tables::Reference;
using tables::Step;

/// An entry of a source's outline.
struct TableSymbol {
  tables::TableKind kind;
  /// "menu F1", "editor of _BAT, _OWL", "revealing list WALLS".
  std::string name;
  /// The table's first heading, if it has any.
  std::string heading;
  /// From the table's root or label to its last statement, or to the next entry point.
  Span whole;
  /// The root or the label.
  Span title;
};

TableSymbol symbol_at(const lint::Subject& subject, tables::TableKind kind, const Step& first) {
  const assembler::Statement& statement = *first.statement;
  std::string name = subject.table_name(first.address);
  if (name.starts_with("the ")) name.erase(0, 4);
  Span title = statement.label ? statement.label : statement.span;

  const auto entries = subject.outline().entries_at(first);
  for (const Reference& entry : entries) {
    if (entry.root == nullptr) continue;
    if (&entry != &entries.front()) name += ", " + subject.root_name(*entry.root);
    const Span root = entry.root->statement->span;
    if (entry.root->implicit() && root.begin < title.begin) title = root;
  }
  return {kind, std::move(name), "", title, title};
}

/// A symbol for each entry point, in the order of the source.
std::vector<TableSymbol> symbols_of(const lint::Subject& subject) {
  std::vector<TableSymbol> symbols;
  for (const tables::Table& table : subject.outline().tables()) {
    for (const Step& step : table.steps) {
      if (step.is_entry) symbols.push_back(symbol_at(subject, table.kind, step));
      TableSymbol& symbol = symbols.back();
      symbol.whole.end = step.statement->span.end;
      const bool is_heading = step.op() == Op::heading || step.op() == Op::menu_heading;
      if (is_heading && step.valid() && symbol.heading.empty()) {
        symbol.heading = editor::to_utf8(subject.text(step));
      }
    }
  }
  return symbols;
}

}  // namespace

Json answer_symbols(const OpenDocument& document, const Json& /*params*/) {
  constexpr std::array kind_numbers{10, 12, 18};  // enum, function, array
  Json list = Json::array();
  for (const TableSymbol& symbol : symbols_of(document.analysis->subject())) {
    Json entry{{"name", symbol.name},
               {"kind", kind_numbers.at(static_cast<std::size_t>(symbol.kind))}};
    if (document.client.symbol_trees) {
      entry["detail"] = symbol.heading;
      entry["range"] = document.range(symbol.whole);
      entry["selectionRange"] = document.range(symbol.title);
    } else {
      entry["location"] = document.location(symbol.whole);
    }
    list.push_back(std::move(entry));
  }
  return list;
}

}  // namespace edkit::server
