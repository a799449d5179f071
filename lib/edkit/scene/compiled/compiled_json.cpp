#include "edkit/scene/compiled/compiled_json.hpp"

#include <algorithm>
#include <utility>

namespace edkit::scene {
namespace {

class NodeBuilder final : public JsonHandler {
 public:
  YamlNode read(Span text) && {
    read_json(text, compiled_json, *this);
    return std::move(root_);
  }

  void key(std::string name, Span at) override {
    open_.back()->entries.push_back({.key = {Kind::scalar, at, std::move(name), true}});
  }

  void scalar(JsonKind kind, std::string text, Span at) override {
    next() = kind == JsonKind::null
                 ? YamlNode{.span = at}
                 : YamlNode{Kind::scalar, at, std::move(text), kind == JsonKind::string};
  }

  void open(JsonKind kind, Span at) override {
    open_.push_back(&(next() = {kind == JsonKind::array ? Kind::list : Kind::map, at}));
  }

  void close(Span at) override {
    YamlNode& node = *open_.back();
    open_.pop_back();
    if (node.kind == Kind::list && node.items.empty()) node.span.end = at.end;
    node.entries.shrink_to_fit();
    check_keys_differ(node);
  }

 private:
  using Kind = YamlNode::Kind;

  YamlNode& next() {
    if (open_.empty()) return root_;
    YamlNode& parent = *open_.back();
    return parent.kind == Kind::map ? parent.entries.back().value : parent.items.emplace_back();
  }

  void check_keys_differ(const YamlNode& map) {
    keys_.clear();
    for (const YamlNode::Entry& entry : map.entries) keys_.push_back(&entry.key);
    std::ranges::stable_sort(keys_, {}, &YamlNode::text);
    const auto twice = std::ranges::adjacent_find(keys_, {}, &YamlNode::text);
    if (twice == keys_.end()) return;
    const YamlNode& second = *twice[1];
    throw InputError(second.span, compiled_json.error_id, "the key '{}' is given twice",
                     second.text);
  }

  YamlNode root_;
  std::vector<YamlNode*> open_;
  std::vector<const YamlNode*> keys_;
};

}  // namespace

YamlNode parse_compiled_json(const Source& source) {
  return NodeBuilder{}.read(source.span_of(source.text()));
}

YamlNode with_cells(const YamlNode& row) {
  const bool is_unread = row.kind == YamlNode::Kind::list && row.span.text().ends_with(']');
  return is_unread ? NodeBuilder{}.read(row.span) : row;
}

}  // namespace edkit::scene
