#include "edkit/superzz/server/symbols.hpp"

#include <utility>

#include "edkit/superzz/editor/view/code_page.hpp"

namespace edkit::server {
namespace {

using tables::Op;
using tables::Reference;
using tables::Step;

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

}  // namespace

std::vector<TableSymbol> symbols_of(const Analysis& analysis) {
  const lint::Subject& subject = analysis.subject();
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

}  // namespace edkit::server
