#include "edkit/data/json.hpp"

#include <algorithm>
#include <iterator>
#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>
#include <vector>

#include "edkit/base/limits.hpp"
#include "edkit/base/text.hpp"
#include "edkit/data/read_back.hpp"

namespace edkit::data {
namespace {

/// A quick pass before parsing, which counts values and finds what to skip. The pass stops at a
/// limit.
class Prescan {
 public:
  Prescan(std::string_view text, const JsonFormat& format) : text_(text), format_(&format) {
    for (; at_ < text_.size() && !has_too_many_values() && !is_too_deep(); ++at_) step();
  }

  std::size_t values() const { return values_; }
  bool has_too_many_values() const { return values_ > limits::document_nodes; }
  bool is_too_deep() const { return std::cmp_greater(depth_, limits::nesting); }
  std::string_view last_seen() const { return text_.substr(at_ - 1, 1); }
  /// The insides of the deferred lists, and of the arrays and strings that hold cells.
  std::span<const std::string_view> gaps() const { return gaps_; }

 private:
  /// Where the scan is, from a key's colon to the next key.
  enum class Place : std::uint8_t { elsewhere, before_cells, among_cells };

  struct OpenList {
    std::size_t start;
    /// The depth outside the list.
    std::ptrdiff_t depth;
  };

  void step() {
    switch (text_[at_]) {
      case '"': skip_string(); break;
      case ':': start_value(); break;
      case ',': next_item(); break;
      case '[':
        ++depth_;
        next_item();
        if (place_ != Place::elsewhere) skip_numbers();
        break;
      case '{':
        ++depth_;
        ++values_;
        place_ = Place::elsewhere;
        break;
      case '}': place_ = Place::elsewhere; [[fallthrough]];
      case ']': close(); break;
      default: break;
    }
  }

  void start_value() {
    if (deferred_) return;
    place_ = string_ == format_->cells_key ? Place::before_cells : Place::elsewhere;
    if (std::ranges::find(format_->deferred_keys, string_) == format_->deferred_keys.end()) return;
    const std::size_t start = text_.find_first_not_of(" \t\r\n", at_ + 1);
    if (start < text_.size() && text_[start] == '[') deferred_ = {start + 1, depth_};
  }

  void close() {
    --depth_;
    if (!deferred_ || deferred_->depth != depth_) return;
    gaps_.push_back(text_.substr(deferred_->start, at_ - deferred_->start));
    deferred_.reset();
  }

  void next_item() {
    ++values_;
    if (place_ == Place::before_cells) place_ = Place::among_cells;
  }

  void skip_string() {
    const std::size_t start = ++at_;
    bool has_escapes = false;
    for (; at_ < text_.size() && text_[at_] != '"'; ++at_) {
      if (text_[at_] != '\\') continue;
      has_escapes = true;
      ++at_;
    }
    string_ = text_.substr(start, at_ - start);
    const bool is_cells = std::exchange(place_, Place::elsewhere) == Place::before_cells;
    if (is_cells && !has_escapes && at_ < text_.size() && at_ > start) gaps_.push_back(string_);
  }

  void skip_numbers() {
    const std::string_view rest = text_.substr(at_ + 1);
    const auto* end = std::ranges::find_if(rest, [](char c) {
      return (c < '+' || c > '9') && static_cast<unsigned char>(c) > ' ' && c != 'e' && c != 'E';
    });
    if (end == rest.begin() || end == rest.end() || *end != ']') return;
    at_ += gaps_.emplace_back(rest.begin(), end).size();
  }

  std::string_view text_;
  const JsonFormat* format_;
  std::size_t at_ = 0;
  std::string_view string_;
  Place place_ = Place::elsewhere;
  std::size_t values_ = 1;
  std::ptrdiff_t depth_ = 0;
  std::optional<OpenList> deferred_;
  std::vector<std::string_view> gaps_;
};

/// The parser's place in the text, which the library does not expose, and the ranges to skip.
struct Progress {
  const char* next = nullptr;
  std::span<const std::string_view> gaps;
  /// The bytes skipped so far.
  std::size_t skipped = 0;
};

struct Cursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  Progress* shared;

  reference operator*() const { return *shared->next; }
  Cursor& operator++() {
    auto& [next, gaps, skipped] = *shared;
    ++next;
    if (!gaps.empty() && next == gaps.front().data()) {
      next += gaps.front().size();
      skipped += gaps.front().size();
      gaps = gaps.subspan(1);
    }
    return *this;
  }
  bool operator==(const Cursor& other) const { return shared->next == other.shared->next; }
};

/// Builds the tree from the parser's events, and adds their places.
class JsonBuilder {
 public:
  /// With `visit`, the text is a list, whose items go there and not into the tree.
  JsonBuilder(Span text, std::span<const std::string_view> gaps, const JsonFormat& format,
              std::function<void(const Node&)> visit = {})
      : text_(text),
        progress_{std::to_address(text.text().begin()), gaps},
        token_end_(text.begin),
        format_(format),
        visit_(std::move(visit)) {}

  Node build() && {
    Progress end{std::to_address(text_.text().end())};
    nlohmann::json::sax_parse(Cursor{&progress_}, Cursor{&end}, this);
    return std::move(stack_.front());
  }

  bool null() { return push({.span = token()}); }
  bool boolean(bool /*value*/) { return literal(token()); }
  bool number_integer(std::int64_t /*value*/) { return number(); }
  bool number_float(double /*value*/, const std::string& /*text*/) { return number(); }
  bool number_unsigned(std::uint64_t /*value*/) { return number(); }
  bool string(std::string& value) {
    return push({.kind = Node::Kind::scalar, .quoted = true, .span = token(), .text = value});
  }
  static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
  bool key(std::string& name) { return string(name); }
  bool start_object(std::size_t /*size*/) { return open(Node::Kind::map); }
  bool start_array(std::size_t /*size*/) { return open(Node::Kind::list); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool parse_error(std::size_t read, const std::string& /*token*/,
                   const std::exception& error) const {
    // The library's message has its own idea of the place, and may repeat a whole token.
    std::string_view cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause = dash != std::string_view::npos ? cause.substr(dash + 3) : "the number is too large";
    const std::size_t at = std::min<std::size_t>(
        text_.begin + std::max<std::size_t>(read + progress_.skipped, 1) - 1, text_.end);
    throw InputError(text_.source->span(at, at), format_.error_id, "this is not valid JSON: {}",
                     cause.substr(0, cause.find("; last read")));
  }

 private:
  /// The token that was just read, but for the last `excess` characters.
  Span token(std::size_t excess = 0) {
    const std::string_view all = text_.source->text();
    std::size_t begin = token_end_;
    while (all[begin] == ',' || all[begin] == ':' || (all[begin] > 0 && all[begin] <= ' ')) ++begin;
    token_end_ = static_cast<std::size_t>(progress_.next - all.data()) - excess;
    return text_.source->span(begin, token_end_);
  }

  bool push(Node&& node) {
    stack_.push_back(std::move(node));
    return end_value();
  }

  bool end_value() {
    if (visit_ && open_.size() == 1) {
      visit_(stack_.back());
      stack_.pop_back();
    }
    return true;
  }

  bool literal(Span at) {
    return push({.kind = Node::Kind::scalar, .span = at, .text = std::string{at.text()}});
  }

  bool number() {
    const char last = progress_.next[-1];
    // The parser finds the end of a number by reading one character more.
    return literal(token(is_digit(last) ? 0 : 1));
  }

  bool open(Node::Kind kind) {
    const Span at = token();
    open_.push_back(stack_.size());
    stack_.push_back({.kind = kind, .span = {at.source, at.begin, at.begin + 1}});
    return true;
  }

  bool close() {
    Node& node = stack_[open_.back()];
    const std::span<Node> parts = std::span{stack_}.subspan(open_.back() + 1);
    node.end = token().end;
    if (node.kind == Node::Kind::list) {
      node.items.assign(std::move_iterator{parts.begin()}, std::move_iterator{parts.end()});
    } else if (const auto key = node.set_entries(parts); key && !format_.allows_repeated_keys) {
      throw InputError(key->span, format_.error_id, "the key '{}' is given twice", key->text);
    }
    stack_.resize(open_.back() + 1);
    open_.pop_back();
    return end_value();
  }

  Span text_;
  Progress progress_;
  std::size_t token_end_;
  JsonFormat format_;
  std::function<void(const Node&)> visit_;
  /// Each open list or map, followed by its parts so far. When the container closes, it takes
  /// all the parts in one allocation of the right size.
  std::vector<Node> stack_;
  /// The places of the open lists and maps in `stack_`.
  std::vector<std::size_t> open_;
};

}  // namespace

Node parse_json(Span text, const JsonFormat& format) {
  const Prescan scan{text.text(), format};
  if (scan.has_too_many_values()) {
    throw InputError(Location::in_file(text.source->name()), "limit",
                     "the file is past the limit of {} values", limits::document_nodes);
  }
  if (scan.is_too_deep()) {
    throw InputError(text.source->span_of(scan.last_seen()), "limit",
                     "values are nested past the limit of {} levels", limits::nesting);
  }
  try {
    return JsonBuilder{text, scan.gaps(), format}.build();
  } catch (const InputError&) {
    // A stray bracket or quote in a deferred list causes an error only after the list, so parse
    // the lists too, to find the earlier fault.
    if (!format.deferred_keys.empty()) {
      parse_json(text, {format.error_id, format.cells_key, format.allows_repeated_keys});
    }
    throw;
  }
}

void for_each_item(const Node& list, const JsonFormat& format,
                   const std::function<void(const Node&)>& visit) {
  // The limits were checked with the whole text.
  JsonBuilder{list.whole(), {}, format, visit}.build();
}

void check_reads_back(std::string_view json, const JsonFormat& format) {
  read_back::check_size(json.size());
  if (json.size() < limits::document_nodes) return;  // each value takes a character at least
  read_back::check_nodes(Prescan{json, format}.values(), "values");
}

}  // namespace edkit::data
