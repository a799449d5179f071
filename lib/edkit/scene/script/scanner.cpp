#include "edkit/scene/script/scanner.hpp"

#include <algorithm>
#include <string>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/limits.hpp"
#include "edkit/base/text.hpp"

namespace edkit::scene {
namespace {

bool take_prefix(std::string_view& text, char prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(1);
  return true;
}

/// True for a minus sign.
bool take_sign(std::string_view& text) {
  return !take_prefix(text, '+') && take_prefix(text, '-');
}

std::size_t take_base(std::string_view& text) {
  if (take_prefix(text, '$')) return 16;
  if (take_prefix(text, '%')) return 2;
  take_prefix(text, '#');
  return 10;
}

}  // namespace

Span Scanner::word() {
  while (at_ < text_.size() && is_separator(text_[at_])) advance();
  return word_on_line();
}

Span Scanner::word_on_line() {
  while (!at_line_end() && is_separator(text_[at_])) ++at_;
  const std::size_t begin = at_;
  while (at_ < text_.size() && !is_separator(text_[at_])) ++at_;
  return at_ == begin ? Span{} : source_->span(begin, at_);
}

std::optional<Span> Scanner::text_on_line(char end) {
  if (!at_line_end()) ++at_;  // the space that ended the opening word
  const std::size_t begin = at_;
  while (!at_line_end() && text_[at_] != end) ++at_;
  if (at_line_end()) return std::nullopt;
  return source_->span(begin, at_++);
}

bool Scanner::skip_comment(std::string_view opener) {
  if (opener == "((") {
    while (const Span next = word()) {
      if (next.text() == "))") return true;
    }
    return false;
  }
  if (opener.ends_with('(')) {
    while (at_ < text_.size() && text_[at_] != ')') advance();
    if (at_ == text_.size()) return false;
    ++at_;
  }
  if (opener == "\\") skip_line();
  if (opener == "\\\\") at_ = text_.size();
  return true;
}

void Scanner::skip_line() {
  while (!at_line_end()) ++at_;
}

bool Scanner::at_line_end() const {
  return at_ == text_.size() || text_[at_] == '\n' || text_[at_] == '\r';
}

void Scanner::advance() {
  if (at_line_end()) ++line_;
  ++at_;
}

Span within_name_limit(Span name) {
  if (name.text().size() <= limits::scene_name) return name;
  throw InputError(name, "limit", "this is longer than the limit of {} bytes for a name or a path",
                   limits::scene_name);
}

std::optional<std::int32_t> integer_literal(std::string_view word) {
  bool negative = take_sign(word);
  const std::string_view digits = std::string_view{"0123456789abcdef"}.substr(0, take_base(word));
  negative = negative || take_prefix(word, '-');
  if (word.empty()) return std::nullopt;

  std::uint32_t value = 0;
  for (const char c : word) {
    const std::size_t digit = digits.find(to_lower(c));
    if (digit == std::string_view::npos) return std::nullopt;
    value = static_cast<std::uint32_t>((value * digits.size()) + digit);
  }
  return static_cast<std::int32_t>(negative ? 0 - value : value);
}

std::optional<double> float_literal(std::string_view word) {
  take_prefix(word, '+');
  if (word.find_first_of("eE") == std::string_view::npos) return std::nullopt;
  const bool has_exponent = is_digit(word.back());
  return parse_real(std::string{word} + (has_exponent ? "" : "0"));
}

bool is_decimal_literal(std::string_view word) {
  take_sign(word);
  const std::size_t point = word.find('.');
  return point != std::string_view::npos && word.size() > 1 &&
         std::ranges::all_of(word.substr(0, point), is_digit) &&
         std::ranges::all_of(word.substr(point + 1), is_digit);
}

std::string as_word(std::string text) {
  std::ranges::replace_if(text, is_separator, '-');
  return text;
}

}  // namespace edkit::scene
