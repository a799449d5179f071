#include "edkit/superzz/assembler/scanner.hpp"

#include <limits>

#include "edkit/base/text.hpp"
#include "edkit/superzz/assembler/statement.hpp"

namespace edkit::assembler {
namespace {

constexpr CharSet is_hex_digit = is_digit | CharSet{"ABCDEF"};
constexpr CharSet is_any_hex_digit = is_hex_digit | CharSet{"abcdef"};
/// The characters of a string that are neither a quote nor an escape, and do not end the line.
constexpr CharSet is_plain_text = ~(ends_line | CharSet{"\\'\""});
constexpr CharSet in_token = ~(ends_code | is_blank | CharSet{","});

constexpr unsigned digit_value(char digit) {
  return static_cast<unsigned>(digit <= '9' ? digit - '0' : to_upper(digit) - 'A' + 10);
}

}  // namespace

void Scanner::skip_line() {
  if (accept('\n')) return;
  const std::size_t line_feed = text_.find('\n', offset());
  at_ = text_.data() + (line_feed == std::string_view::npos ? text_.size() : line_feed + 1);
}

std::uint32_t Scanner::take_number() {
  const std::uint32_t start = offset();
  const bool hex = accept('$');
  const std::string_view digits = take_while(hex ? is_any_hex_digit : is_digit);
  if (digits.empty()) throw SyntaxError(since(start), "syntax", "'$' has no digits after it");

  std::uint64_t number = 0;
  for (const char digit : digits) {
    number = number * (hex ? 16 : 10) + digit_value(digit);
    if (number > std::numeric_limits<std::uint32_t>::max()) {
      throw SyntaxError(since(start), "out-of-range", "the number needs more than 32 bits");
    }
  }
  return static_cast<std::uint32_t>(number);
}

std::string_view Scanner::take_string() {
  const std::uint32_t start = offset();
  const char quote = take();
  std::string_view text = take_while(is_plain_text);
  if (peek() != quote) {
    unescaped_ = text;
    while (peek() != quote) {
      if (ends_line(peek())) throw SyntaxError(since(start), "bad-string", "no closing {}", quote);
      unescaped_ += peek() == '\\' ? take_escape() : take();
    }
    text = unescaped_;
  }
  take();
  if (text.size() > longest_text) {
    throw SyntaxError(since(start), "bad-string", "the string has {} bytes; the most is {}",
                      text.size(), longest_text);
  }
  return text;
}

char Scanner::take_escape() {
  const std::uint32_t start = offset();
  take();
  const char letter = ends_line(peek()) ? '\0' : take();
  switch (letter) {
    case '\\':
    case '\'':
    case '"': return letter;
    case 'r': return '\r';
    case 'n': return '\n';
    case 'x': break;
    default:
      throw SyntaxError(since(start), "bad-string",
                        R"(unknown escape '{}'; the escapes are \\, \', \", \r, \n and \xHH)",
                        since(start).text());
  }
  unsigned code = 0;
  if (is_hex_digit(peek()) && is_hex_digit(peek_second())) {
    code = digit_value(take()) * 16;
    code += digit_value(take());
  }
  if (code == 0) {
    throw SyntaxError(since(start), "bad-string",
                      R"(\x takes two upper-case hexadecimal digits, 01 to FF)");
  }
  return static_cast<char>(code);
}

void Scanner::fail_expecting(std::string_view wanted) const {
  Scanner probe = *this;
  if (probe.at_code_end()) {
    throw SyntaxError(ahead(0), "syntax", "expected {} before the end of the line", wanted);
  }
  const std::uint32_t start = probe.offset();
  const char first = probe.take();
  if (start != offset() && (first == ',' || first == '+' || first == '-')) {
    throw SyntaxError(probe.since(offset()), "syntax", "no blank may stand before '{}'", first);
  }
  if (first != ',') probe.take_while(in_token);
  throw SyntaxError(probe.since(start), "syntax", "expected {}, found '{:.40}'", wanted,
                    probe.since(start).text());
}

}  // namespace edkit::assembler
