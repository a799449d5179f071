#include "edkit/data/writer.hpp"

#include <yaml-cpp/emitter.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/text.hpp"

namespace edkit::data {
namespace {

/// Points, frames and properties read best on a line each.
bool fits_a_line(const Node& node) {
  const auto is_short = [](const Node& part) {
    return !part.is_container() && part.text.find('\n') == std::string::npos;
  };
  return node.items.size() <= 8 && node.entries.size() <= 4 &&
         std::ranges::all_of(node.items, is_short) &&
         std::ranges::all_of(node.entries, is_short, &Node::Entry::value);
}

bool needs_no_escapes(std::string_view text) {
  return std::ranges::all_of(text,
                             [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; });
}

class JsonWriter final : public Writer {
 public:
  void open_map(Style style) override { open('{', '}', style); }
  void open_list(Style style) override { open('[', ']', style); }

  void close() override {
    const Container closed = open_.back();
    open_.pop_back();
    if (closed.style == Style::line_each) break_line();
    text_ += closed.closer;
  }

  Writer& key(std::string_view name) override {
    quoted(name, false);
    text_ += ": ";
    after_key_ = true;
    return *this;
  }

  void literal(std::string_view value) override {
    begin_item();
    text_ += value;
  }

  std::size_t size() const override { return text_.size(); }
  std::string finish() override { return std::move(text_ += '\n'); }

 private:
  struct Container {
    char closer;
    Style style;
    bool has_items = false;
  };

  void quoted(std::string_view value, bool ascii_only) override {
    begin_item();
    if (needs_no_escapes(value)) {
      text_.append(1, '"').append(value) += '"';
    } else {
      text_ +=
          nlohmann::json(value).dump(-1, ' ', ascii_only, nlohmann::json::error_handler_t::replace);
    }
  }

  void open(char opener, char closer, Style style) {
    begin_item();
    text_ += opener;
    open_.push_back({closer, style});
  }

  void begin_item() {
    if (std::exchange(after_key_, false) || open_.empty()) return;
    const bool follows_another = std::exchange(open_.back().has_items, true);
    if (follows_another) text_ += ',';
    if (open_.back().style == Style::line_each) {
      break_line();
    } else if (follows_another) {
      text_ += ' ';
    }
  }

  void break_line() { text_.append("\n").append(2 * open_.size(), ' '); }

  std::string text_;
  std::vector<Container> open_;
  bool after_key_ = false;
};

class YamlWriter final : public Writer {
 public:
  void open_map(Style style) override { open(YAML::BeginMap, YAML::EndMap, style); }
  void open_list(Style style) override { open(YAML::BeginSeq, YAML::EndSeq, style); }

  void close() override {
    out_ << closers_.back();
    closers_.pop_back();
  }

  Writer& key(std::string_view name) override {
    if (parse_integer(name)) out_ << YAML::DoubleQuoted;
    out_ << std::string{name};
    return *this;
  }

  void literal(std::string_view value) override {
    value == "null" ? out_ << YAML::Null : out_ << std::string{value};
  }

  std::size_t size() const override { return out_.size(); }
  std::string finish() override { return std::string{out_.c_str(), out_.size()} + '\n'; }

 private:
  // Every string is quoted, so that no reader takes a name such as `no` or `1e3` for something
  // else.
  void quoted(std::string_view value, bool ascii_only) override {
    if (ascii_only) out_ << YAML::EscapeNonAscii;
    out_ << YAML::DoubleQuoted << std::string{value};
  }

  void open(YAML::EMITTER_MANIP opener, YAML::EMITTER_MANIP closer, Style style) {
    if (style == Style::one_line) out_ << YAML::Flow;
    out_ << opener;
    closers_.push_back(closer);
  }

  YAML::Emitter out_;
  std::vector<YAML::EMITTER_MANIP> closers_;
};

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
        // With all three digits, a digit that follows is no part of the escape.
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

std::unique_ptr<Writer> Writer::create(Syntax syntax) {
  if (syntax == Syntax::json) return std::make_unique<JsonWriter>();
  return std::make_unique<YamlWriter>();
}

void Writer::text(std::string_view value) {
  if (!is_utf8(value)) {
    throw InputError({}, "text-encoding", "the name '{}' is not UTF-8; save its file as UTF-8",
                     value);
  }
  // Both libraries let some control characters through, unless they escape all but ASCII.
  quoted(value, printable(value) != value);
}

void Writer::tree(const Node& node) {
  if (!node.is_container()) {
    node.quoted ? quoted(node.text, false)
                : literal(node.text.empty() ? "null" : std::string_view{node.text});
    return;
  }
  const Style style = fits_a_line(node) ? Style::one_line : Style::line_each;
  node.kind == Node::Kind::map ? open_map(style) : open_list(style);
  for (const Node& item : node.items) tree(item);
  for (const auto& [name, value] : node.entries) key(name.text).tree(value);
  close();
}

std::string write_lua(const Node& root) {
  return LuaPrinter{}.print(root);
}

}  // namespace edkit::data
