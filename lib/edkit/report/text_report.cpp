#include "edkit/report/text_report.hpp"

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

class TextWriter {
 public:
  explicit TextWriter(const Options& options) : options_(&options) {}

  void write(const Diagnostic& diagnostic) {
    entry(diagnostic.severity, diagnostic.location, diagnostic.message, " [" + diagnostic.id + "]");
    for (const Note& note : diagnostic.notes) entry(Severity::note, note.location, note.message);
  }

  std::string take() { return std::move(text_); }

 private:
  std::string styled(std::string_view style, std::string_view text) const {
    return options_->color ? fmt::format("\x1B[{}m{}\x1B[0m", style, text) : std::string{text};
  }

  void entry(Severity severity, const Location& at, std::string_view message,
             std::string_view suffix = {}) {
    text_ += fmt::format("{} {} {}{}\n", styled(bold, place_of(at, *options_) + ":"),
                         styled(style_of(severity), std::string{name_of(severity)} + ":"),
                         with_offset(at, message), suffix);
    const auto& [before, marked, after] = at.excerpt;
    if (before.size() + marked.size() + after.size() > 0) excerpt(at, style_of(severity));
  }

  void excerpt(const Location& at, std::string_view style) {
    const std::string before = laid_out(at.excerpt.before, 0);
    const std::size_t indent = count_code_points(before);
    const std::string marked = laid_out(at.excerpt.marked, indent);
    const std::size_t width = count_code_points(marked);
    const std::string after = laid_out(at.excerpt.after, indent + width);

    const std::string number = fmt::format("{:5}", at.line);
    const std::string caret = "^" + std::string(width > 0 ? width - 1 : 0, '~');
    text_ += fmt::format("{} | {}{}{}\n", number, before, styled(style, marked), after);
    text_ += fmt::format("{:{}} | {:{}}{}\n", "", number.size(), "", indent, styled(style, caret));
  }

  const Options* options_;
  std::string text_;
};

std::string percent_escaped(std::string_view text, std::string_view special) {
  return percent_encoded(text, [&](char c) { return special.find(c) == std::string_view::npos; });
}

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

}  // namespace

std::string render_text(std::span<const Diagnostic> diagnostics, const Options& options) {
  TextWriter writer{options};
  for (const Diagnostic& diagnostic : diagnostics) writer.write(diagnostic);
  return writer.take();
}

std::string render_github(std::span<const Diagnostic> diagnostics, const Options& options) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += workflow_command(diagnostic, options);
  return text;
}

}  // namespace edkit::report
