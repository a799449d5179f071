#include "edkit/report/json_report.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "edkit/base/path.hpp"
#include "edkit/base/text.hpp"

namespace edkit::report {
namespace {

using Json = nlohmann::ordered_json;

/// ASCII only, so that no control character of any range reaches a terminal.
std::string document_text(const Json& document) {
  return document.dump(2, ' ', true, Json::error_handler_t::replace) + "\n";
}

Json json_place(const Location& at) {
  const auto known = [](std::uint32_t number) { return number > 0 ? Json(number) : Json(); };
  Json place{{"file", at.file.empty() ? Json() : Json(at.file)},
             {"line", known(at.line)},
             {"column", known(at.column)},
             {"end_column", known(at.end_column)}};
  if (at.offset) place["offset"] = *at.offset;
  return place;
}

std::string uri_of(std::string_view path) {
  while (path.starts_with("./") && path.size() > 2) path.remove_prefix(2);
  std::string uri = path.starts_with('/') ? "file://" : "";
  if (uri.empty() && Path{path}.is_absolute()) {
    uri = fmt::format("file:///{}", path.substr(0, 2));  // a drive keeps its colon
    path.remove_prefix(2);
  }
  return uri + url_encoded(path);
}

Json sarif_text(const std::string& text) {
  return {{"text", text}};
}

Json sarif_location(const Location& at) {
  Json physical;
  physical["artifactLocation"]["uri"] = uri_of(at.file);
  if (at.line > 0) {
    physical["region"] = {{"startLine", at.line},
                          {"startColumn", at.column},
                          {"endLine", at.line},
                          {"endColumn", at.end_column}};
  } else if (at.offset) {
    physical["region"]["byteOffset"] = *at.offset;
  }
  return {{"physicalLocation", physical}};
}

Json sarif_rule(const RuleDescription& rule) {
  constexpr std::size_t longest_description = 1000;  // GitHub refuses more
  const bool fits = rule.explanation.size() <= longest_description;
  return {{"id", rule.id},
          {"shortDescription", sarif_text(rule.summary)},
          {"fullDescription", sarif_text(fits ? rule.explanation : rule.summary)},
          {"help", sarif_text(rule.explanation)},
          {"defaultConfiguration", {{"level", name_of(rule.severity)}}}};
}

/// GitHub refuses a whole file if one result has no location.
Location place_for(const Diagnostic& diagnostic, const Options& options) {
  if (!diagnostic.location.file.empty()) return diagnostic.location;
  for (const std::string& input : options.inputs) {
    if (diagnostic.message.find('\'' + input + '\'') != std::string::npos)
      return Location::in_file(input);
  }
  return Location::in_file(options.inputs.empty() ? "." : options.inputs.front());
}

Json sarif_result(const Diagnostic& diagnostic, const Options& options) {
  const Location place = place_for(diagnostic, options);
  Json result{{"ruleId", diagnostic.id},
              {"level", name_of(diagnostic.severity)},
              {"message", sarif_text(diagnostic.message)}};
  result["locations"].push_back(sarif_location(place));
  for (const Note& note : diagnostic.notes) {
    Json related = sarif_location(note.location.file.empty() ? place : note.location);
    related["id"] = result["relatedLocations"].size();
    related["message"] = sarif_text(note.message);
    result["relatedLocations"].push_back(related);
  }
  return result;
}

}  // namespace

std::string render_json(std::span<const Diagnostic> diagnostics) {
  Json list = Json::array();
  for (const Diagnostic& diagnostic : diagnostics) {
    Json entry = json_place(diagnostic.location);
    entry["severity"] = name_of(diagnostic.severity);
    entry["id"] = diagnostic.id;
    entry["message"] = diagnostic.message;
    Json& notes = entry["notes"] = Json::array();
    for (const Note& note : diagnostic.notes) {
      notes.push_back(json_place(note.location));
      notes.back()["message"] = note.message;
    }
    list.push_back(std::move(entry));
  }
  return document_text({{"diagnostics", list}});
}

std::string render_sarif(std::span<const Diagnostic> diagnostics, const Options& options) {
  Json rules = Json::array();
  std::set<std::string_view> described;
  for (const RuleDescription& rule : options.rules) {
    described.insert(rule.id);
    rules.push_back(sarif_rule(rule));
  }
  Json results = Json::array();
  for (const Diagnostic& diagnostic : diagnostics) {
    if (described.insert(diagnostic.id).second) {
      rules.push_back(
          sarif_rule({diagnostic.id, diagnostic.id, diagnostic.id, diagnostic.severity}));
    }
    results.push_back(sarif_result(diagnostic, options));
  }

  Json run;
  run["tool"]["driver"] = {{"name", options.tool}, {"version", options.version}, {"rules", rules}};
  run["columnKind"] = "unicodeCodePoints";
  run["results"] = results;
  return document_text({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                        {"version", "2.1.0"},
                        {"runs", Json::array({run})}});
}

}  // namespace edkit::report
