// The protocol's messages. This is the only file of the module that knows their JSON.

#include "edkit/superzz/server/server.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <utility>

#include "edkit/superzz/server/completion.hpp"
#include "edkit/superzz/server/framing.hpp"
#include "edkit/superzz/server/hover.hpp"
#include "edkit/superzz/server/names.hpp"
#include "edkit/superzz/server/symbols.hpp"
#include "edkit/superzz/server/text_buffer.hpp"
#include "edkit/superzz/server/uri.hpp"

namespace edkit::server {
namespace {

using Json = nlohmann::json;

enum class ErrorCode : std::int16_t {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  internal_error = -32603,
  not_initialized = -32002,
};

class ProtocolError : public std::runtime_error {
 public:
  ProtocolError(ErrorCode error, const std::string& message)
      : std::runtime_error(message), code(error) {}

  ErrorCode code;
};

constexpr std::array<std::pair<std::string_view, Encoding>, 3> encoding_names{
    {{"utf-16", Encoding::utf16}, {"utf-8", Encoding::utf8}, {"utf-32", Encoding::utf32}}};

// The protocol's numbers, in the order of our enumerations.
constexpr std::array severity_numbers{3, 2, 1};            // information, warning, error
constexpr std::array table_kind_numbers{10, 12, 18};       // enum, function, array
constexpr std::array completion_kind_numbers{14, 21, 20};  // keyword, constant, enum member
constexpr int incremental_sync = 2;
constexpr int error_message = 1;

template <class Enum>
int number_of(Enum value, const std::array<int, 3>& numbers) {
  return numbers.at(static_cast<std::size_t>(value));
}

/// What a path of keys leads to, or null.
const Json& optional_member(const Json& object, std::initializer_list<const char*> keys) {
  static const Json absent;
  const Json* found = &object;
  for (const char* key : keys) found = found->contains(key) ? &found->at(key) : &absent;
  return *found;
}

Position position_from(const Json& position) {
  const auto number = [&](const char* key) {
    if (position.at(key).is_number_unsigned()) return position.at(key).get<std::size_t>();
    throw ProtocolError(ErrorCode::invalid_params,
                        fmt::format("the {} is not a whole number from 0", key));
  };
  return {number("line"), number("character")};
}

/// What a client has said that it can take.
struct Client {
  std::pair<std::string_view, Encoding> encoding = encoding_names.front();
  bool markdown = false;
  bool symbol_trees = false;
};

/// A text that the client has open.
struct OpenDocument {
  Client client;
  std::string uri;
  Json version;
  TextBuffer buffer;
  std::unique_ptr<Analysis> analysis;

  /// The client counts a byte order mark, and a source does not.
  std::size_t mark_size() const { return analysis->source().byte_order_mark().size(); }

  std::uint32_t offset_of(const Json& position) const {
    const std::size_t offset = buffer.offset_of(position_from(position));
    return static_cast<std::uint32_t>(offset - std::min(offset, mark_size()));
  }

  std::uint32_t cursor(const Json& params) const { return offset_of(params.at("position")); }

  Json range(Span span) const {
    const auto position = [&](std::size_t offset) {
      const auto [line, character] = buffer.position_of(offset + mark_size());
      return Json{{"line", line}, {"character", character}};
    };
    return {{"start", position(span.begin)}, {"end", position(span.end)}};
  }

  Json location(Span span) const { return {{"uri", uri}, {"range", range(span)}}; }

  Json workspace_edit(const lint::Repair& edits) const {
    Json list = Json::array();
    for (const auto& [span, text] : edits)
      list.push_back({{"range", range(span)}, {"newText", text}});
    return {{"changes", {{uri, std::move(list)}}}};
  }

  /// One about the world or the settings stands at the start of the text, and names its file.
  Json diagnostic(const Diagnostic& found) const {
    const Location& where = found.location;
    const Span span = analysis->span_of(where);
    std::string place;
    if (!where.file.empty() && where.file != analysis->source().name()) {
      place = where.line != 0 ? fmt::format("{}:{}: ", where.file, where.line) : where.file + ": ";
    }
    Json result{{"range", range(span)},
                {"severity", number_of(found.severity, severity_numbers)},
                {"code", found.id},
                {"source", "edlint"},
                {"message", place + found.message}};
    for (const Note& note : found.notes) {
      result["relatedInformation"].push_back(
          {{"location", location(analysis->span_of(note.location))}, {"message", note.message}});
    }
    return result;
  }
};

// The answers to requests about a document.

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
  refuse_for(why_fixed(*document.analysis, name));
  return document.range(name);
}

Json answer_rename(const OpenDocument& document, const Json& params) {
  const Analysis& analysis = *document.analysis;
  const Span name = name_at(analysis, document.cursor(params));
  const auto text = params.at("newName").get<std::string>();
  refuse_for(why_fixed(analysis, name));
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

class Session {
 public:
  Session(const Connection& connection, Disk& disk, const Options& options)
      : connection_(&connection), disk_(&disk), options_(&options) {}

  bool has_exited() const { return exited_; }
  bool was_shut_down() const { return shut_down_; }

  void handle(const std::string& text) {
    const Json message = Json::parse(text, nullptr, false);
    const Json& id = optional_member(message, {"id"});
    const Json& method = optional_member(message, {"method"});
    const bool has_id = id.is_string() || id.is_number();
    if (message.is_discarded()) {
      send_error(nullptr, ErrorCode::parse_error, "the message is not JSON");
    } else if (method.is_string() && (has_id || !message.contains("id"))) {
      carry_out(id, method.get<std::string>(), optional_member(message, {"params"}));
    } else if (!message.contains("result") && !message.contains("error")) {
      send_error(has_id ? id : nullptr, ErrorCode::invalid_request, "the message is no request");
    }
  }

 private:
  void send(Json message) const {
    message["jsonrpc"] = "2.0";
    connection_->send(framed(message.dump(-1, ' ', false, Json::error_handler_t::replace)));
  }

  void send_error(const Json& id, ErrorCode code, std::string_view message) const {
    send({{"id", id}, {"error", {{"code", code}, {"message", message}}}});
  }

  /// `id` is null for a notification, whose failure goes to the client's log.
  void carry_out(const Json& id, const std::string& method, const Json& params) {
    const auto fail = [&](ErrorCode code, std::string_view why) {
      if (!id.is_null()) {
        send_error(id, code, why);
        return;
      }
      send(
          {{"method", "window/logMessage"},
           {"params", {{"type", error_message}, {"message", fmt::format("{}: {}", method, why)}}}});
    };
    try {
      if (id.is_null()) {
        notice(method, params);
      } else {
        Json result = answer(method, params);
        send({{"id", id}, {"result", std::move(result)}});
      }
    } catch (const ProtocolError& error) {
      fail(error.code, error.what());
    } catch (const Json::exception& error) {
      fail(ErrorCode::invalid_params, error.what());
    } catch (const InputError& error) {
      fail(ErrorCode::internal_error, error.what());
    }
  }

  Json answer(const std::string& method, const Json& params) {
    using Query = Json (*)(const OpenDocument&, const Json&);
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
    if (shut_down_)
      throw ProtocolError(ErrorCode::invalid_request, "the server has been shut down");
    if (method == "initialize") return initialize(params);
    if (!initialized_) throw ProtocolError(ErrorCode::not_initialized, "'initialize' comes first");
    if (method == "shutdown") {
      shut_down_ = true;
      return nullptr;
    }
    const auto query = queries.find(method);
    if (query == queries.end()) {
      throw ProtocolError(ErrorCode::method_not_found,
                          fmt::format("there is no method '{:.80}'", method));
    }
    return query->second(document_of(params), params);
  }

  void notice(const std::string& method, const Json& params) {
    exited_ = method == "exit";
    if (!initialized_ || shut_down_) return;
    if (method == "textDocument/didOpen") open(params.at("textDocument"));
    if (method == "textDocument/didChange") change(params);
    if (method == "textDocument/didClose") close(params);
    // The file may be a world, or the settings.
    if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") {
      for (auto& [uri, document] : documents_) check(document);
    }
  }

  Json initialize(const Json& params) {
    if (std::exchange(initialized_, true)) {
      throw ProtocolError(ErrorCode::invalid_request, "the server is initialized already");
    }
    const Json& client = optional_member(params, {"capabilities"});
    for (const Json& name : optional_member(client, {"general", "positionEncodings"})) {
      const auto* known = std::ranges::find_if(
          encoding_names, [&](const auto& each) { return name == std::string{each.first}; });
      if (known == encoding_names.end()) continue;
      client_.encoding = *known;
      break;
    }
    const Json& formats = optional_member(client, {"textDocument", "hover", "contentFormat"});
    client_.markdown = std::count(formats.begin(), formats.end(), "markdown") > 0;
    client_.symbol_trees = optional_member(client, {"textDocument", "documentSymbol",
                                                    "hierarchicalDocumentSymbolSupport"}) == true;
    return {
        {"serverInfo", {{"name", "edlint"}}},
        {"capabilities",
         {{"positionEncoding", client_.encoding.first},
          {"textDocumentSync", {{"openClose", true}, {"change", incremental_sync}, {"save", true}}},
          {"codeActionProvider", {{"codeActionKinds", Json::array({"quickfix"})}}},
          {"completionProvider", {{"triggerCharacters", Json::array({"_"})}}},
          {"definitionProvider", true},
          {"documentSymbolProvider", true},
          {"hoverProvider", true},
          {"referencesProvider", true},
          {"renameProvider", {{"prepareProvider", true}}}}}};
  }

  // Keeping up with the client's texts.

  OpenDocument& document_of(const Json& params) {
    const auto found = documents_.find(params.at("textDocument").at("uri").get<std::string>());
    if (found != documents_.end()) return found->second;
    throw ProtocolError(ErrorCode::invalid_params, "the document is not open");
  }

  static Json version_of(const Json& item) {
    const Json& version = optional_member(item, {"version"});
    return version.is_number_integer() ? version : nullptr;
  }

  void open(const Json& item) {
    const auto uri = item.at("uri").get<std::string>();
    OpenDocument opened{client_,
                        uri,
                        version_of(item),
                        {item.at("text").get<std::string>(), client_.encoding.second}};
    check(documents_.insert_or_assign(uri, std::move(opened)).first->second);
  }

  void change(const Json& params) {
    OpenDocument& document = document_of(params);
    // On a copy, so that a malformed change leaves the text as it was.
    TextBuffer buffer = document.buffer;
    for (const Json& each : params.at("contentChanges")) {
      auto text = each.at("text").get<std::string>();
      if (const Json& range = optional_member(each, {"range"}); range.is_null()) {
        buffer = {std::move(text), client_.encoding.second};
      } else {
        buffer.replace(position_from(range.at("start")), position_from(range.at("end")), text);
      }
    }
    document.buffer = std::move(buffer);
    document.version = version_of(params.at("textDocument"));
    check(document);
  }

  void close(const Json& params) {
    const OpenDocument& document = document_of(params);
    publish(document, Json::array());
    documents_.erase(std::string{document.uri});
  }

  void check(OpenDocument& document) const {
    document.analysis = std::make_unique<Analysis>(*disk_, path_of_uri(document.uri),
                                                   document.buffer.text(), *options_);
    Json list = Json::array();
    for (const Diagnostic& found : document.analysis->diagnostics()) {
      list.push_back(document.diagnostic(found));
    }
    publish(document, std::move(list));
  }

  void publish(const OpenDocument& document, Json diagnostics) const {
    Json params{{"uri", document.uri}, {"diagnostics", std::move(diagnostics)}};
    if (!document.version.is_null()) params["version"] = document.version;
    send({{"method", "textDocument/publishDiagnostics"}, {"params", std::move(params)}});
  }

  const Connection* connection_;
  Disk* disk_;
  const Options* options_;
  std::map<std::string, OpenDocument> documents_;

  Client client_;
  bool initialized_ = false;
  bool shut_down_ = false;
  bool exited_ = false;
};

}  // namespace

bool serve(const Connection& connection, Disk& disk, const Options& options) {
  Session session{connection, disk, options};
  MessageReader reader;
  while (!session.has_exited()) {
    if (const std::optional<std::string> message = reader.next()) {
      session.handle(*message);
      continue;
    }
    const std::string bytes = connection.receive();
    if (bytes.empty()) break;
    reader.append(bytes);
  }
  return session.was_shut_down();
}

}  // namespace edkit::server
