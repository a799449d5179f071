#include "edkit/tiled/json.hpp"

#include <algorithm>
#include <iterator>
#include <memory>
#include <nlohmann/json.hpp>
#include <span>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/limits.hpp"
#include "edkit/base/text.hpp"

namespace edkit::tiled {
namespace {

/// Where the parser is in the text, which it does not tell, and a stretch for it to pass over.
struct Progress {
  const char* next = nullptr;
  std::span<const char> gap;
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
    if (++shared->next == shared->gap.data()) {
      shared->next += shared->gap.size();
      shared->skipped += shared->gap.size();
    }
    return *this;
  }
  bool operator==(const Cursor& other) const { return shared->next == other.shared->next; }
};

/// The inside of the value that follows a key, if it is a string without escapes or an array of
/// whole numbers.
std::string_view plain_cells(std::string_view after_key) {
  const std::size_t start = after_key.find_first_not_of(" \t\r\n:");
  if (start == std::string_view::npos) return {};
  const bool is_string = after_key[start] == '"';
  if (!is_string && after_key[start] != '[') return {};
  const std::string_view rest = after_key.substr(start + 1);
  const auto* end = std::ranges::find_if(rest, [&](char c) {
    return is_string ? c == '"' || c == '\\'
                     : (c < '0' || c > '9') && c != ',' && static_cast<unsigned char>(c) > ' ';
  });
  if (end == rest.end() || *end != (is_string ? '"' : ']')) return {};
  return {rest.begin(), end};
}

class JsonBuilder {
 public:
  explicit JsonBuilder(const Source& source)
      : source_(&source), progress_{std::to_address(source.text().begin())} {}

  Json read() && {
    Progress end{progress_.next + source_->text().size()};
    nlohmann::json::sax_parse(Cursor{&progress_}, Cursor{&end}, this);
    return std::move(root_);
  }

  bool null() { return add(Json::Kind::null, "null", token()); }
  bool boolean(bool value) { return add(Json::Kind::boolean, value ? "true" : "false", token()); }
  bool number_integer(std::int64_t /*value*/) { return add_number(); }
  bool number_float(double /*value*/, const std::string& /*text*/) { return add_number(); }
  bool number_unsigned(std::uint64_t /*value*/) { return add_number(); }
  bool string(std::string& value) { return add(Json::Kind::string, value, token()); }
  static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
  bool key(std::string& name) {
    token();
    key_ = name;
    if (name == "data") progress_.gap = plain_cells(source_->text().substr(position()));
    return true;
  }
  bool start_object(std::size_t /*size*/) { return open(Json::Kind::object); }
  bool start_array(std::size_t /*size*/) { return open(Json::Kind::array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool parse_error(std::size_t read, const std::string& /*token*/, const std::exception& error) {
    // The library's message has its own idea of the place, and may repeat a whole token.
    std::string_view cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause = dash != std::string_view::npos ? cause.substr(dash + 3) : "the number is too large";
    const std::size_t at =
        std::min(std::max<std::size_t>(read + progress_.skipped, 1) - 1, source_->text().size());
    throw InputError(source_->span(at, at), "tiled-syntax", "this is not valid JSON: {}",
                     cause.substr(0, cause.find("; last read")));
  }

 private:
  std::size_t position() const {
    return static_cast<std::size_t>(progress_.next - source_->text().data());
  }

  /// The token that was just read, but for the last `excess` characters.
  Span token(std::size_t excess = 0) {
    const std::size_t begin = source_->text().find_first_not_of(" \t\r\n,:", token_end_);
    token_end_ = position() - excess;
    return source_->span(begin, token_end_);
  }

  bool add_number() {
    const char last = progress_.next[-1];
    // The parser finds the end of a number by reading one character more.
    const Span at = token(last >= '0' && last <= '9' ? 0 : 1);
    return add(Json::Kind::number, std::string{at.text()}, at);
  }

  bool add(Json::Kind kind, std::string text, Span at) {
    if (++count_ > limits::tiled_nodes) {
      throw InputError(at, "limit", "the file is past the limit of {} values", limits::tiled_nodes);
    }
    Json& value = open_.empty() ? root_ : open_.back()->items.emplace_back();
    value = {kind, std::move(text), std::exchange(key_, {}), at};
    return true;
  }

  bool open(Json::Kind kind) {
    const Span at = token();
    if (open_.size() >= limits::nesting) {
      throw InputError(at, "limit", "values are nested past the limit of {} levels",
                       limits::nesting);
    }

    add(kind, {}, at);
    open_.push_back(open_.empty() ? &root_ : &open_.back()->items.back());
    return true;
  }

  bool close() {
    open_.back()->at.end = token().end;
    open_.pop_back();
    return true;
  }

  const Source* source_;
  Progress progress_;
  std::size_t token_end_ = 0;
  std::size_t count_ = 0;
  Json root_;
  std::vector<Json*> open_;
  std::string key_;
};

std::string in_quotes(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// Points, frames and properties read best on a line each.
bool fits_a_line(const Json& value) {
  const std::size_t most = value.kind == Json::Kind::array ? 8 : 4;
  return value.items.size() <= most && std::ranges::none_of(value.items, [](const Json& item) {
           return item.is_container() || item.text.find('\n') != std::string::npos;
         });
}

void print_value(const Json& value, const std::string& line_break, std::string& out) {
  if (!value.is_container()) {
    out += value.kind == Json::Kind::string ? in_quotes(value.text) : value.text;
    return;
  }
  const bool is_object = value.kind == Json::Kind::object;
  const bool one_line = fits_a_line(value);
  const std::string inner_break = line_break + "  ";
  out += is_object ? '{' : '[';
  for (const Json& item : value.items) {
    if (&item != value.items.data()) out += one_line ? ", " : ",";
    if (!one_line) out += inner_break;
    if (is_object) out += in_quotes(item.key) + ": ";
    print_value(item, inner_break, out);
  }
  if (!one_line) out += line_break;
  out += is_object ? '}' : ']';
}

}  // namespace

const Json* Json::member(std::string_view name) const {
  const auto found = std::ranges::find(items, name, &Json::key);
  return found != items.end() ? &*found : nullptr;
}

Json& Json::add(std::string_view name, Json value) {
  value.key = name;
  return items.emplace_back(std::move(value));
}

Json read_json(const Source& source) {
  return JsonBuilder{source}.read();
}

std::string print_json(const Json& value) {
  std::string text;
  print_value(value, "\n", text);
  return text += '\n';
}

}  // namespace edkit::tiled
