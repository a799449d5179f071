#include "edkit/data/writer.hpp"

#include <yaml-cpp/emitter.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "edkit/base/text.hpp"

namespace edkit::data {
namespace {

/// Points, frames and properties read best on a line each.
Writer::Style style_for(const Node& node) {
  const auto is_short = [](const Node& part) {
    return !part.is_container() && part.text.find('\n') == std::string::npos;
  };
  const bool fits = node.items.size() <= 8 && node.entries.size() <= 4 &&
                    std::ranges::all_of(node.items, is_short) &&
                    std::ranges::all_of(node.entries, is_short, &Node::Entry::value);
  return fits ? Writer::Style::one_line : Writer::Style::line_each;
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
    end_key(": ");
    return *this;
  }

  void literal(std::string_view value) override {
    begin_item();
    text_ += value;
  }

  std::size_t size() const override { return text_.size(); }
  std::string finish() override { return std::move(text_ += '\n'); }

  // Lua has the same layout with other punctuation.
  void open(char opener, char closer, Style style) {
    begin_item();
    text_ += opener;
    open_.push_back({closer, style});
  }

  void end_key(std::string_view separator) {
    text_ += separator;
    after_key_ = true;
  }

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

std::string lua_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') {
      quoted += {'\\', c};
    } else if (c == '\n') {
      quoted += "\\n";
    } else if (static_cast<unsigned char>(c) < ' ' || c == '\x7F') {
      // With all three digits, a digit that follows is no part of the escape.
      quoted += fmt::format("\\{:03}", static_cast<int>(c));
    } else {
      quoted += c;
    }
  }
  return quoted + '"';
}

void add_lua(const Node& node, JsonWriter& out) {
  const std::string_view text = node.text;
  if (node.is_container()) {
    out.open('{', '}', style_for(node));
    for (const Node& item : node.items) add_lua(item, out);
    for (const auto& [name, value] : node.entries) {
      out.literal(is_lua_name(name.text) ? name.text : '[' + lua_string(name.text) + ']');
      out.end_key(" = ");
      add_lua(value, out);
    }
    out.close();
  } else if (!node.quoted && (text == "true" || text == "false" || parse_real(text))) {
    out.literal(text);
  } else if (!node.quoted && is_array_of_numbers(text)) {
    out.literal(fmt::format("{{{}}}", text.substr(1, text.size() - 2)));
  } else {
    out.literal(lua_string(text));
  }
}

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
  const Style style = style_for(node);
  node.kind == Node::Kind::map ? open_map(style) : open_list(style);
  for (const Node& item : node.items) tree(item);
  for (const auto& [name, value] : node.entries) key(name.text).tree(value);
  close();
}

std::string write_lua(const Node& root) {
  JsonWriter out;
  out.literal("return ");
  add_lua(root, out);
  return out.finish();
}

}  // namespace edkit::data
