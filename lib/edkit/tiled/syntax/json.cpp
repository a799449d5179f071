#include "edkit/tiled/syntax/json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

namespace edkit::tiled {
namespace {

class JsonBuilder final : public JsonHandler {
 public:
  Json read(const Source& source) && {
    edkit::read_json(source.span_of(source.text()), json_format, *this);
    return std::move(root_);
  }

  void key(std::string name, Span /*at*/) override { key_ = std::move(name); }
  void scalar(JsonKind kind, std::string text, Span at) override { add(kind, std::move(text), at); }
  void open(JsonKind kind, Span at) override { open_.push_back(&add(kind, {}, at)); }
  void close(Span at) override {
    open_.back()->at.end = at.end;
    open_.pop_back();
  }

 private:
  Json& add(JsonKind kind, std::string text, Span at) {
    Json& value = open_.empty() ? root_ : open_.back()->items.emplace_back();
    return value = {kind, std::move(text), std::exchange(key_, {}), at};
  }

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
  return JsonBuilder{}.read(source);
}

std::string print_json(const Json& value) {
  std::string text;
  print_value(value, "\n", text);
  return text += '\n';
}

}  // namespace edkit::tiled
