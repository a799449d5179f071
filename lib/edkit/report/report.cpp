#include "edkit/report/report.hpp"

#include <nlohmann/json.hpp>
#include <set>
#include <span>

#include "edkit/base/limits.hpp"
#include "edkit/base/path.hpp"
#include "edkit/base/text.hpp"

namespace edkit::report {
namespace {

constexpr std::string_view bold = "1";
constexpr std::size_t tab_width = 8;

std::string_view style_of(Severity severity) {
  switch (severity) {
    case Severity::note: return "1;36";
    case Severity::warning: return "1;35";
    case Severity::error: break;
  }
  return "1;31";
}

std::string place_of(const Location& at, const Options& options) {
  if (at.file.empty()) return options.tool;
  if (at.line > 0) return fmt::format("{}:{}:{}", printable(at.file), at.line, at.column);
  return printable(at.file);
}

std::string with_offset(const Location& at, std::string_view message) {
  if (!at.offset) return printable(message);
  return fmt::format("at byte {}: {}", *at.offset, printable(message));
}

/// `text` as it is shown from column `start`, with tabs turned into spaces so that carets line up.
std::string laid_out(std::string_view text, std::size_t start) {
  std::string shown;
  bool after_tab = false;
  for (const std::string_view piece : split(text, '\t')) {
    if (std::exchange(after_tab, true)) {
      shown.append(tab_width - ((start + count_code_points(shown)) % tab_width), ' ');
    }
    shown += printable(piece);
  }
  return shown;
}

std::string styled(std::string_view style, std::string_view text, const Options& options) {
  return options.color ? fmt::format("\x1B[{}m{}\x1B[0m", style, text) : std::string{text};
}

/// The line of the source, with a caret under the place.
std::string excerpt_of(const Location& at, std::string_view style, const Options& options) {
  const std::string before = laid_out(at.excerpt.before, 0);
  const std::size_t indent = count_code_points(before);
  const std::string marked = laid_out(at.excerpt.marked, indent);
  const std::size_t width = count_code_points(marked);
  const std::string after = laid_out(at.excerpt.after, indent + width);
  if (before.empty() && marked.empty() && after.empty()) return {};

  const std::string number = fmt::format("{:5}", at.line);
  const std::string caret = "^" + std::string(width > 0 ? width - 1 : 0, '~');
  return fmt::format("{} | {}{}{}\n", number, before, styled(style, marked, options), after) +
         fmt::format("{:{}} | {:{}}{}\n", "", number.size(), "", indent,
                     styled(style, caret, options));
}

/// `file:line:column: severity: message [id]` and the excerpt, and then the same for each note.
std::string plain_text(const Diagnostic& diagnostic, const Options& options) {
  const auto entry = [&](Severity severity, const Location& at, std::string_view message,
                         std::string_view suffix) {
    return fmt::format("{} {} {}{}\n{}", styled(bold, place_of(at, options) + ":", options),
                       styled(style_of(severity), std::string{name_of(severity)} + ":", options),
                       with_offset(at, message), suffix,
                       excerpt_of(at, style_of(severity), options));
  };
  std::string text = entry(diagnostic.severity, diagnostic.location, diagnostic.message,
                           " [" + diagnostic.id + "]");
  for (const Note& note : diagnostic.notes)
    text += entry(Severity::note, note.location, note.message, "");
  return text;
}

std::string percent_escaped(std::string_view text, std::string_view special) {
  return percent_encoded(text, [&](char c) { return special.find(c) == std::string_view::npos; });
}

/// GitHub Actions shows a workflow command as an annotation.
std::string workflow_command(const Diagnostic& diagnostic, const Options& options) {
  const Location& at = diagnostic.location;
  std::string properties;
  if (!at.file.empty()) properties += "file=" + percent_escaped(printable(at.file), "%:,") + ",";
  if (at.line > 0) {
    properties += fmt::format("line={0},endLine={0},col={1},endColumn={2},", at.line, at.column,
                              at.end_column - 1);
  }
  std::string message = with_offset(at, diagnostic.message);
  for (const Note& note : diagnostic.notes) {
    message += fmt::format("\n{}: note: {}", place_of(note.location, options),
                           with_offset(note.location, note.message));
  }
  const auto level =
      diagnostic.severity == Severity::note ? "notice" : name_of(diagnostic.severity);
  return fmt::format("::{} {}title={}::{}\n", level, properties, diagnostic.id,
                     percent_escaped(message, "%\n"));
}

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

}  // namespace

std::string render(const Diagnostics& diagnostics, const Options& options) {
  std::vector<Diagnostic> shown = diagnostics.all();
  if (diagnostics.omitted() > 0) {
    // Some readers stop at the limit, so more may lie beyond the diagnostics that were found.
    shown.push_back(
        {.severity = Severity::note,
         .id = "limit",
         .message = fmt::format("at least {} more not shown: the limit is {} diagnostics",
                                diagnostics.omitted(), limits::diagnostics)});
  }
  if (options.format == Format::json) return render_json(shown);
  if (options.format == Format::sarif) return render_sarif(shown, options);
  std::string text;
  for (const Diagnostic& diagnostic : shown) {
    text += options.format == Format::github ? workflow_command(diagnostic, options)
                                             : plain_text(diagnostic, options);
  }
  return text;
}

}  // namespace edkit::report
