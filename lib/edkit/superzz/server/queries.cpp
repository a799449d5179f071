#include <map>

#include "edkit/base/text.hpp"
#include "edkit/superzz/server/completion.hpp"
#include "edkit/superzz/server/hover.hpp"
#include "edkit/superzz/server/names.hpp"
#include "edkit/superzz/server/open_document.hpp"
#include "edkit/superzz/server/symbols.hpp"

namespace edkit::server {
namespace {

constexpr std::array table_kind_numbers{10, 12, 18};       // enum, function, array
constexpr std::array completion_kind_numbers{14, 21, 20};  // keyword, constant, enum member

/// What a fix does, for a menu of them: "Change ':' to ';'".
std::string title_of(const lint::Fix& fix) {
  const lint::Edit& first = fix.edits.front();
  const std::string_view old_text = trim(first.span.text());
  if (old_text.empty()) return fmt::format("Add {}", trim(first.text));
  if (!first.text.empty()) return fmt::format("Change {} to {}", old_text, first.text);
  const bool comes_back = fix.edits.back().text == old_text;
  return comes_back ? fmt::format("Move {} to the next statement", old_text)
                    : fmt::format("Remove {}", old_text);
}

/// The fixes of every finding on the lines of the range.
Json answer_code_actions(const OpenDocument& document, const Json& params) {
  const Analysis& analysis = *document.analysis;
  const Span first = analysis.line_at(document.offset_of(params.at("range").at("start")));
  const Span last = analysis.line_at(document.offset_of(params.at("range").at("end")));
  const Json& kinds = optional_member(params, {"context", "only"});
  Json actions = Json::array();
  if (!kinds.empty() && std::count(kinds.begin(), kinds.end(), "quickfix") == 0) return actions;
  for (const Diagnostic& found : analysis.diagnostics()) {
    const Span place = analysis.span_of(found.location);
    if (!place || place.begin < first.begin || place.begin > last.end) continue;
    const auto fix = std::ranges::find_if(analysis.fixes(), [&](const lint::Fix& each) {
      return each.place.begin == place.begin && each.id == found.id;
    });
    if (fix == analysis.fixes().end()) continue;
    actions.push_back({{"title", title_of(*fix)},
                       {"kind", "quickfix"},
                       {"isPreferred", true},
                       {"diagnostics", Json::array({document.diagnostic(found)})},
                       {"edit", document.workspace_edit(fix->edits)}});
  }
  return actions;
}

Json answer_completion(const OpenDocument& document, const Json& params) {
  const auto [replaced, items] = completions_at(*document.analysis, document.cursor(params));
  const Json range = document.range(replaced);
  Json list = Json::array();
  for (const auto& [kind, text, detail] : items) {
    list.push_back({{"label", text},
                    {"kind", number_of(kind, completion_kind_numbers)},
                    {"detail", detail},
                    {"textEdit", {{"range", range}, {"newText", text}}}});
  }
  return list;
}

Json answer_definition(const OpenDocument& document, const Json& params) {
  const Span name = name_at(*document.analysis, document.cursor(params));
  const Span label = name ? definition_of(*document.analysis, name) : Span{};
  return label ? document.location(label) : nullptr;
}

Json answer_references(const OpenDocument& document, const Json& params) {
  const Span name = name_at(*document.analysis, document.cursor(params));
  if (!name) return nullptr;
  const bool with_definition = optional_member(params, {"context", "includeDeclaration"}) == true;
  Json list = Json::array();
  for (const Span span : references_to(*document.analysis, name, with_definition)) {
    list.push_back(document.location(span));
  }
  return list;
}

void refuse_for(const std::string& reason) {
  if (!reason.empty()) throw ProtocolError(ErrorCode::invalid_params, reason);
}

Json answer_prepare_rename(const OpenDocument& document, const Json& params) {
  const Span name = name_at(*document.analysis, document.cursor(params));
  if (!name) return nullptr;
  refuse_for(why_not_renamable(*document.analysis, name));
  return document.range(name);
}

Json answer_rename(const OpenDocument& document, const Json& params) {
  const Analysis& analysis = *document.analysis;
  const Span name = name_at(analysis, document.cursor(params));
  const auto text = params.at("newName").get<std::string>();
  refuse_for(why_not_renamable(analysis, name));
  if (text != name.text()) refuse_for(why_unavailable(analysis, text));
  lint::Repair edits;
  for (const Span span : references_to(analysis, name, true)) edits.push_back({span, text});
  return document.workspace_edit(edits);
}

Json answer_hover(const OpenDocument& document, const Json& params) {
  const std::optional<Hover> found = hover_at(*document.analysis, document.cursor(params));
  if (!found) return nullptr;
  return {{"range", document.range(found->span)},
          {"contents",
           {{"kind", document.client.markdown ? "markdown" : "plaintext"},
            {"value", document.client.markdown ? found->as_markdown() : found->as_plain_text()}}}};
}

Json answer_symbols(const OpenDocument& document, const Json& /*params*/) {
  Json list = Json::array();
  for (const TableSymbol& symbol : symbols_of(*document.analysis)) {
    Json entry{{"name", symbol.name}, {"kind", number_of(symbol.kind, table_kind_numbers)}};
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

}  // namespace

Query query_for(std::string_view method) {
  static const std::map<std::string_view, Query> queries{
      {"textDocument/codeAction", answer_code_actions},
      {"textDocument/completion", answer_completion},
      {"textDocument/definition", answer_definition},
      {"textDocument/documentSymbol", answer_symbols},
      {"textDocument/hover", answer_hover},
      {"textDocument/prepareRename", answer_prepare_rename},
      {"textDocument/references", answer_references},
      {"textDocument/rename", answer_rename},
  };
  const auto found = queries.find(method);
  return found == queries.end() ? nullptr : found->second;
}

}  // namespace edkit::server
