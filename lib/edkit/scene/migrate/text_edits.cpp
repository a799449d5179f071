#include "edkit/scene/migrate/text_edits.hpp"

#include <algorithm>
#include <utility>

#include "edkit/base/text.hpp"
#include "edkit/scene/script/scanner.hpp"

namespace edkit::scene {
namespace {

constexpr std::string_view spaces = " \t";

/// Copies a text from its start, with changes at the place that it has reached.
class TextCopy {
 public:
  explicit TextCopy(std::string_view text)
      : text_(text), line_end_(text.find("\r\n") == std::string_view::npos ? "\n" : "\r\n") {}

  void copy_to(std::size_t end) {
    if (end > at_) copy_.append(text_.substr(at_, end - at_));
    skip_to(end);
  }
  void skip_to(std::size_t end) { at_ = std::max(at_, end); }
  void add(std::string_view words) { copy_.append(words); }

  void close_gap() {
    const std::string taken = take_trailing_spaces();
    if (is_at_line_start()) {
      if (!skip_blank_rest()) copy_ += taken;
    } else if (at_ < text_.size() && !is_separator(text_[at_])) {
      copy_ += taken;
    }
  }

  void add_lines(std::string_view lines, Span place) {
    const std::string taken = take_trailing_spaces();
    const bool breaks_line = !is_at_line_start();
    if (breaks_line) copy_ += line_end_;
    if (lines.ends_with('\n')) lines.remove_suffix(1);
    for (std::string_view line : split(lines, '\n')) {
      if (line.ends_with('\r')) line.remove_suffix(1);
      copy_.append(line).append(line_end_);
    }
    if (!breaks_line) {
      copy_ += taken;
    } else if (!skip_blank_rest()) {
      copy_ += indentation_of(place).text();
    }
  }

  std::string finish() && {
    copy_to(text_.size());
    return std::move(copy_);
  }

 private:
  bool is_at_line_start() const { return copy_.empty() || copy_.ends_with('\n'); }

  std::string take_trailing_spaces() {
    const std::size_t end = copy_.find_last_not_of(spaces) + 1;
    std::string taken = copy_.substr(end);
    copy_.resize(end);
    return taken;
  }

  /// Skips the spaces that come next. If the line ends there, skips its end too and returns true.
  bool skip_blank_rest() {
    at_ = std::min(text_.find_first_not_of(spaces, at_), text_.size());
    const std::string_view rest = text_.substr(at_);
    if (!rest.empty() && !rest.starts_with('\n') && !rest.starts_with("\r\n")) return false;
    at_ += rest.find('\n') + 1;
    return true;
  }

  std::string_view text_;
  std::string_view line_end_;
  std::size_t at_ = 0;
  std::string copy_;
};

}  // namespace

void TextEdits::add_lines_before(Span next, std::string lines) {
  add(Kind::lines, {next.source, next.begin, next.begin}, std::move(lines));
}

void TextEdits::add_lines_after(Span previous, std::string lines) {
  add(Kind::lines, {previous.source, previous.end, previous.end}, std::move(lines));
}

void TextEdits::add_words_after(Span previous, std::string_view words) {
  add(Kind::words, {previous.source, previous.end, previous.end}, std::string{" "}.append(words));
}

std::string TextEdits::applied_to(const Source& source) const {
  std::vector<const Edit*> in_order;
  for (const Edit& edit : edits_) {
    if (edit.at.source == &source) in_order.push_back(&edit);
  }
  std::ranges::stable_sort(in_order, {},
                           [](const Edit* edit) { return std::pair{edit->at.begin, edit->kind}; });
  TextCopy copy{source.text()};
  for (const Edit* edit : in_order) {
    copy.copy_to(edit->at.begin);
    copy.skip_to(edit->at.end);
    if (edit->kind == Kind::remove) {
      copy.close_gap();
    } else if (edit->kind == Kind::lines) {
      copy.add_lines(edit->text, edit->at);
    } else {
      copy.add(edit->text);
    }
  }
  return std::string{source.byte_order_mark()} + std::move(copy).finish();
}

Span indentation_of(Span span) {
  const std::string_view line = span.source->line(span.source->line_number(span.begin)).text();
  return span.source->span_of(line.substr(0, line.find_first_not_of(spaces)));
}

Span end_of(const Source& source) {
  return source.span(source.text().size(), source.text().size());
}

}  // namespace edkit::scene
