#include "edkit/base/yaml.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <istream>
#include <map>
#include <set>
#include <streambuf>
#include <utility>

#include "edkit/base/limits.hpp"
#include "edkit/base/suggestion.hpp"
#include "edkit/base/text.hpp"

namespace edkit {
namespace {

using Kind = YamlNode::Kind;

[[noreturn]] void wrong_value(const YamlNode& node, std::string_view expected) {
  std::string found = "nothing";
  if (node.kind == Kind::scalar) found = "'" + node.text + "'";
  if (node.kind == Kind::list) found = "a list";
  if (node.kind == Kind::map) found = "a map";
  throw InputError(node.span, "yaml-value", "expected {}, found {}", expected, found);
}

Span span_at(const Source& source, const YAML::Mark& mark, std::size_t size = 1) {
  const std::size_t end = source.text().size();
  const std::size_t begin = std::min(end, static_cast<std::size_t>(std::max(0, mark.pos)));
  return source.span(begin, std::min(end, begin + size));
}

InputError nested_too_deeply(Span span) {
  return {span, "limit", "the nesting is deeper than the limit of {} levels", limits::nesting};
}

/// The parser takes neither for white space, and would blame something else or misread the line.
void check_white_space(const Source& source) {
  const std::string_view text = source.text();
  for (auto at = text.find('\r'); at < text.size(); at = text.find('\r', at + 1)) {
    if (at + 1 < text.size() && text[at + 1] != '\n') {
      throw InputError(source.span(at, at + 1), "yaml-syntax",
                       "a line ends in CR alone; save the file with LF or CRLF");
    }
  }
  constexpr std::string_view no_break = "\xC2\xA0";
  for (auto at = text.find(no_break); at < text.size(); at = text.find(no_break, at + 1)) {
    if (at == 0 || text[at - 1] == '\n' || text[at - 1] == ':' || text[at - 1] == '-') {
      throw InputError(source.span(at, at + no_break.size()), "yaml-syntax",
                       "this is a no-break space; type a plain one, or \\u00A0 in quotes");
    }
  }
}

InputError syntax_error(const Source& source, const YAML::Exception& error) {
  const Span span = span_at(source, error.mark);
  const std::string_view line = source.line(source.line_number(span.begin)).text();
  const bool has_tab = line.substr(0, line.find_first_not_of(" \t")).find('\t') < line.size();
  return {span, "yaml-syntax", "not valid YAML: {}{}", error.msg,
          has_tab ? "; indent with spaces, not tabs" : ""};
}

/// Builds the tree from the parser's events, which, unlike its own tree, cannot form a cycle.
class TreeBuilder final : public YAML::EventHandler {
 public:
  explicit TreeBuilder(const Source& source) : source_(&source) { root_.span = source.span(0, 0); }

  YamlNode take_root() { return std::move(root_); }
  /// The start of the furthest node so far.
  std::size_t reached() const { return reached_; }

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (std::exchange(started_, true)) {
      throw InputError(span_at(*source_, mark), "yaml-syntax", "a file holds only one document");
    }
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    finish({.span = span_at(*source_, mark)}, anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    Span span = span_at(*source_, mark, value.size());
    if (span.text().starts_with('"') || span.text().starts_with('\'')) {
      span = span_at(*source_, mark, value.size() + 2);
    }
    finish({.kind = Kind::scalar, .span = span, .text = value, .quoted = tag == "!"}, anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const Span span = span_at(*source_, mark);
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      throw InputError(span, "yaml-syntax", "this alias stands inside the value that it names");
    }
    finish(copy(found->second, span, open_.size()), YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    start(Kind::list, mark, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    start(Kind::map, mark, anchor);
  }
  void OnSequenceEnd() override { end(); }
  void OnMapEnd() override { end(); }

 private:
  struct OpenNode {
    YamlNode node;
    YAML::anchor_t anchor;
  };

  void start(Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    const Span span = span_at(*source_, mark);
    if (open_.size() == limits::nesting) throw nested_too_deeply(span);
    reached_ = span.begin;
    open_.push_back({{.kind = kind, .span = span}, anchor});
  }

  void end() {
    auto [node, anchor] = std::move(open_.back());
    open_.pop_back();
    if (node.kind == Kind::map) pair_up(node);
    finish(std::move(node), anchor);
  }

  /// A map's keys and values arrive in turn, like the items of a list.
  static void pair_up(YamlNode& map) {
    std::vector<YamlNode> flat = std::exchange(map.items, {});
    std::set<std::string> keys;
    for (std::size_t i = 0; i + 1 < flat.size(); i += 2) {
      if (!keys.insert(flat[i].as_text()).second) {
        throw InputError(flat[i].span, "yaml-syntax", "the key '{}' is given twice", flat[i].text);
      }
      if (flat[i + 1].kind == Kind::null) flat[i + 1].span = flat[i].span;
      map.entries.push_back({std::move(flat[i]), std::move(flat[i + 1])});
    }
  }

  void finish(YamlNode node, YAML::anchor_t anchor) {
    reached_ = std::max<std::size_t>(reached_, node.span.begin);
    if (anchor != YAML::NullAnchor) anchors_[anchor] = copy(node, node.span, open_.size());
    if (open_.empty()) {
      root_ = std::move(node);
    } else {
      open_.back().node.items.push_back(std::move(node));
    }
  }

  YamlNode copy(const YamlNode& node, Span asked_by, std::size_t depth) {
    charge_for(node, asked_by, depth);
    return node;
  }

  void charge_for(const YamlNode& node, Span asked_by, std::size_t depth) {
    if (depth > limits::nesting) throw nested_too_deeply(asked_by);
    copied_nodes_ += 1 + (node.text.size() / sizeof(YamlNode));
    if (copied_nodes_ > limits::yaml_alias_nodes) {
      throw InputError(asked_by, "limit", "aliases repeat more than the limit of {} nodes",
                       limits::yaml_alias_nodes);
    }
    for (const YamlNode& item : node.items) charge_for(item, asked_by, depth + 1);
    for (const auto& [key, value] : node.entries) {
      charge_for(key, asked_by, depth + 1);
      charge_for(value, asked_by, depth + 1);
    }
  }

  const Source* source_;
  YamlNode root_;
  std::vector<OpenNode> open_;
  std::map<YAML::anchor_t, YamlNode> anchors_;
  std::size_t copied_nodes_ = 0;
  std::size_t reached_ = 0;
  bool started_ = false;
};

/// Gives the parser its text. A value in brackets could turn out to be a key, so the parser reads
/// to its end before it tells of any part, at up to 250 bytes of memory for each one of text.
class Feed final : public std::streambuf {
 public:
  Feed(const Source& source, const TreeBuilder& builder)
      : source_(&source), builder_(&builder), text_(source.text()) {
    setg(text_.data(), text_.data(), text_.data());
  }

 private:
  static constexpr std::size_t step = 4096;
  static constexpr std::size_t longest_value = limits::yaml_size / 4;

  int_type underflow() override {
    const auto fed = static_cast<std::size_t>(egptr() - eback());
    if (fed == text_.size()) return traits_type::eof();
    if (const std::size_t start = builder_->reached(); fed > start + longest_value) {
      throw InputError(source_->span(start, start), "limit",
                       "a value from here on is longer than the limit of {} MiB",
                       longest_value / limits::mebibyte);
    }
    setg(eback(), egptr(), eback() + std::min(fed + step, text_.size()));
    return traits_type::to_int_type(*gptr());
  }

  const Source* source_;
  const TreeBuilder* builder_;
  std::string text_;
};

}  // namespace

YamlNode parse_yaml(const Source& source) {
  if (source.text().size() > limits::yaml_size) {
    throw InputError(Location::in_file(source.name()), "limit",
                     "the file is larger than the limit of {} MiB for YAML",
                     limits::yaml_size / limits::mebibyte);
  }
  check_white_space(source);
  TreeBuilder builder{source};
  Feed feed{source, builder};
  std::istream stream{&feed};
  try {
    YAML::Parser parser{stream};
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    throw syntax_error(source, error);
  }
  return builder.take_root();
}

const YamlNode* YamlNode::find(std::string_view key) const {
  for (const Entry& entry : as_map()) {
    if (entry.key.text == key) return &entry.value;
  }
  return nullptr;
}

const std::string& YamlNode::as_text() const {
  if (kind != Kind::scalar) wrong_value(*this, "text");
  return text;
}

std::int64_t YamlNode::as_integer(std::int64_t min, std::int64_t max) const {
  const std::string_view digits = text;
  auto value = parse_integer(digits);
  if (digits.starts_with("0x")) value = parse_integer(digits.substr(2), 16);
  if (digits.starts_with('$')) value = parse_integer(digits.substr(1), 16);
  if (!value || *value < min || *value > max) {
    wrong_value(*this, fmt::format("a whole number from {} to {}", min, max));
  }
  return *value;
}

bool YamlNode::as_bool() const {
  if (equal_ignoring_case(text, "true")) return true;
  if (!equal_ignoring_case(text, "false")) wrong_value(*this, "true or false");
  return false;
}

const std::vector<YamlNode>& YamlNode::as_list() const {
  if (kind != Kind::list && kind != Kind::null) wrong_value(*this, "a list");
  return items;
}

const std::vector<YamlNode::Entry>& YamlNode::as_map() const {
  if (kind != Kind::map && kind != Kind::null) wrong_value(*this, "a map");
  return entries;
}

void YamlNode::check_keys(std::span<const std::string_view> known, Diagnostics& diagnostics) const {
  for (const Entry& entry : as_map()) {
    const std::string& key = entry.key.text;
    if (std::ranges::find(known, key) != known.end()) continue;
    std::string hint = did_you_mean(key, known);
    if (hint.empty()) hint = "; the keys here are " + join(known, ", ");
    diagnostics.error(entry.key.span, "unknown-key", "unknown key '{}'{}", key, hint);
  }
}

}  // namespace edkit
