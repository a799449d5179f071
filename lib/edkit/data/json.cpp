#include "edkit/base/json.hpp"

#include <algorithm>
#include <iterator>
#include <memory>
#include <nlohmann/json.hpp>
#include <span>
#include <utility>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/limits.hpp"
#include "edkit/base/read_back.hpp"

namespace edkit {
namespace {

/// What one quick look at a text finds, with no parsing. It ends where a limit is passed.
class Survey {
 public:
  Survey(std::string_view text, std::string_view cells_key) : text_(text), cells_key_(cells_key) {
    for (; at_ < text_.size() && !has_too_many_values() && !is_too_deep(); ++at_) step();
  }

  std::size_t values() const { return values_; }
  bool has_too_many_values() const { return values_ > limits::document_nodes; }
  bool is_too_deep() const { return std::cmp_greater(depth_, limits::nesting); }
  std::string_view last_seen() const { return text_.substr(at_ - 1, 1); }
  /// The insides of the arrays and strings that hold cells.
  std::span<const std::string_view> cells() const { return cells_; }

 private:
  /// Where the survey is, from a key's colon to the next key.
  enum class Place : std::uint8_t { elsewhere, before_cells, among_cells };

  void step() {
    switch (text_[at_]) {
      case '"': pass_string(); break;
      case ':': place_ = string_ == cells_key_ ? Place::before_cells : Place::elsewhere; break;
      case ',': next_item(); break;
      case '[':
        ++depth_;
        next_item();
        if (place_ != Place::elsewhere) pass_numbers();
        break;
      case '{':
        ++depth_;
        ++values_;
        place_ = Place::elsewhere;
        break;
      case '}': place_ = Place::elsewhere; [[fallthrough]];
      case ']': --depth_; break;
      default: break;
    }
  }

  void next_item() {
    ++values_;
    if (place_ == Place::before_cells) place_ = Place::among_cells;
  }

  void pass_string() {
    const std::size_t start = ++at_;
    bool has_escapes = false;
    for (; at_ < text_.size() && text_[at_] != '"'; ++at_) {
      if (text_[at_] != '\\') continue;
      has_escapes = true;
      ++at_;
    }
    string_ = text_.substr(start, at_ - start);
    const bool is_cells = std::exchange(place_, Place::elsewhere) == Place::before_cells;
    if (is_cells && !has_escapes && at_ < text_.size() && at_ > start) cells_.push_back(string_);
  }

  void pass_numbers() {
    const std::string_view rest = text_.substr(at_ + 1);
    const auto* end = std::ranges::find_if(rest, [](char c) {
      return (c < '0' || c > '9') && c != ',' && c != '-' && static_cast<unsigned char>(c) > ' ';
    });
    if (end == rest.begin() || end == rest.end() || *end != ']') return;
    at_ += cells_.emplace_back(rest.begin(), end).size();
  }

  std::string_view text_;
  std::string_view cells_key_;
  std::size_t at_ = 0;
  std::string_view string_;
  Place place_ = Place::elsewhere;
  std::size_t values_ = 1;
  std::ptrdiff_t depth_ = 0;
  std::vector<std::string_view> cells_;
};

/// Where the parser is in the text, which it does not tell, and the stretches for it to pass over.
struct Progress {
  const char* next = nullptr;
  std::span<const std::string_view> gaps;
  /// The size of the gaps behind it.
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

/// Adds places to the parser's events.
class EventPlacer {
 public:
  EventPlacer(Span text, std::span<const std::string_view> gaps, std::string_view error_id,
              JsonHandler& handler)
      : text_(text),
        progress_{std::to_address(text.text().begin()), gaps},
        token_end_(text.begin),
        error_id_(error_id),
        handler_(&handler) {}

  void run() {
    Progress end{std::to_address(text_.text().end())};
    nlohmann::json::sax_parse(Cursor{&progress_}, Cursor{&end}, this);
  }

  bool null() { return spelled(JsonKind::null, token()); }
  bool boolean(bool /*value*/) { return spelled(JsonKind::boolean, token()); }
  bool number_integer(std::int64_t /*value*/) { return number(); }
  bool number_float(double /*value*/, const std::string& /*text*/) { return number(); }
  bool number_unsigned(std::uint64_t /*value*/) { return number(); }
  bool string(std::string& value) {
    handler_->scalar(JsonKind::string, value, token());
    return true;
  }
  static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
  bool key(std::string& name) {
    handler_->key(name, token());
    return true;
  }
  bool start_object(std::size_t /*size*/) { return open(JsonKind::object); }
  bool start_array(std::size_t /*size*/) { return open(JsonKind::array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool parse_error(std::size_t read, const std::string& /*token*/, const std::exception& error) {
    // The library's message has its own idea of the place, and may repeat a whole token.
    std::string_view cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause = dash != std::string_view::npos ? cause.substr(dash + 3) : "the number is too large";
    const std::size_t at = std::min<std::size_t>(
        text_.begin + std::max<std::size_t>(read + progress_.skipped, 1) - 1, text_.end);
    throw InputError(text_.source->span(at, at), error_id_, "this is not valid JSON: {}",
                     cause.substr(0, cause.find("; last read")));
  }

 private:
  /// The token that was just read, but for the last `excess` characters.
  Span token(std::size_t excess = 0) {
    const std::string_view all = text_.source->text();
    const std::size_t begin = all.find_first_not_of(" \t\r\n,:", token_end_);
    token_end_ = static_cast<std::size_t>(progress_.next - all.data()) - excess;
    return text_.source->span(begin, token_end_);
  }

  bool spelled(JsonKind kind, Span at) {
    handler_->scalar(kind, std::string{at.text()}, at);
    return true;
  }

  bool number() {
    const char last = progress_.next[-1];
    // The parser finds the end of a number by reading one character more.
    return spelled(JsonKind::number, token(last >= '0' && last <= '9' ? 0 : 1));
  }

  bool open(JsonKind kind) {
    const Span at = token();
    handler_->open(kind, {at.source, at.begin, at.begin + 1});
    return true;
  }

  bool close() {
    handler_->close(token());
    return true;
  }

  Span text_;
  Progress progress_;
  std::size_t token_end_;
  std::string_view error_id_;
  JsonHandler* handler_;
};

}  // namespace

void read_json(Span text, const JsonFormat& format, JsonHandler& handler) {
  const Survey survey{text.text(), format.cells_key};
  if (survey.has_too_many_values()) {
    throw InputError(Location::in_file(text.source->name()), "limit",
                     "the file is past the limit of {} values", limits::document_nodes);
  }
  if (survey.is_too_deep()) {
    throw InputError(text.source->span_of(survey.last_seen()), "limit",
                     "values are nested past the limit of {} levels", limits::nesting);
  }
  EventPlacer{text, survey.cells(), format.error_id, handler}.run();
}

void check_reads_back(std::string_view json, const JsonFormat& format) {
  read_back::check_size(json.size());
  read_back::check_nodes(Survey{json, format.cells_key}.values(), "values");
}

}  // namespace edkit
