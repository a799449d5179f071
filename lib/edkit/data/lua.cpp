#include "edkit/data/lua.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "edkit/base/text.hpp"
#include "edkit/data/line_breaks.hpp"

namespace edkit::data {
namespace {

bool is_lua_name(std::string_view text) {
  constexpr auto keywords = std::to_array<std::string_view>(
      {"and",      "break",  "do",   "else", "elseif", "end",  "false", "for",
       "function", "goto",   "if",   "in",   "local",  "nil",  "not",   "or",
       "repeat",   "return", "then", "true", "until",  "while"});
  const auto is_part = [](char c) { return is_alphanumeric(c) || c == '_'; };
  return !text.empty() && !is_digit(text[0]) && std::ranges::all_of(text, is_part) &&
         std::ranges::find(keywords, text) == keywords.end();
}

bool is_array_of_numbers(std::string_view text) {
  return text.starts_with('[') && text.ends_with(']') &&
         std::ranges::all_of(text.substr(1, text.size() - 2),
                             [](char c) { return is_digit(c) || c == ',' || c == '\n'; });
}

class LuaPrinter {
 public:
  std::string print(const Node& root) && {
    value(root, 0);
    return std::move(text_ += '\n');
  }

 private:
  void value(const Node& node, std::size_t depth) {
    const std::string_view text = node.text;
    if (node.is_container()) {
      table(node, depth);
    } else if (!node.quoted && (text == "true" || text == "false" || parse_real(text))) {
      text_ += text;
    } else if (!node.quoted && is_array_of_numbers(text)) {
      text_.append("{").append(text.substr(1, text.size() - 2)) += '}';
    } else {
      string(text);
    }
  }

  void table(const Node& node, std::size_t depth) {
    const bool is_short = fits_a_line(node);
    bool is_first = true;
    const auto break_line = [&](std::size_t level) { text_.append("\n").append(2 * level, ' '); };
    const auto begin_item = [&] {
      if (!std::exchange(is_first, false)) text_ += is_short ? ", " : ",";
      if (!is_short) break_line(depth + 1);
    };
    text_ += '{';
    for (const Node& item : node.items) {
      begin_item();
      value(item, depth + 1);
    }
    for (const auto& [name, item] : node.entries) {
      begin_item();
      key(name.text);
      value(item, depth + 1);
    }
    if (!is_short) break_line(depth);
    text_ += '}';
  }

  void key(std::string_view name) {
    if (is_lua_name(name)) {
      text_.append(name) += " = ";
      return;
    }
    text_ += '[';
    string(name);
    text_ += "] = ";
  }

  void string(std::string_view text) {
    text_ += '"';
    for (const char c : text) {
      if (c == '"' || c == '\\') {
        text_ += {'\\', c};
      } else if (c == '\n') {
        text_ += "\\n";
      } else if (static_cast<unsigned char>(c) < ' ' || c == '\x7F') {
        // With all three digits, a digit that follows is no part of it.
        text_ += fmt::format("\\{:03}", static_cast<int>(c));
      } else {
        text_ += c;
      }
    }
    text_ += '"';
  }

  std::string text_ = "return ";
};

}  // namespace

std::string write_lua(const Node& root) {
  return LuaPrinter{}.print(root);
}

}  // namespace edkit::data
