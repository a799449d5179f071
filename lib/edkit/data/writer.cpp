#include "edkit/data/writer.hpp"

#include <yaml-cpp/emitter.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/text.hpp"
#include "edkit/data/line_breaks.hpp"

namespace edkit::data {
namespace {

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

}  // namespace edkit::data
