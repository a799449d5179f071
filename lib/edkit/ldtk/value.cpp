#include "edkit/ldtk/value.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "edkit/base/text.hpp"
#include "edkit/data/json.hpp"

namespace edkit::ldtk {
namespace {

using Kind = data::Node::Kind;

constexpr std::array<std::string_view, 2> tile_lists{"gridTiles", "autoLayerTiles"};
constexpr data::JsonFormat json_format{.error_id = "ldtk-syntax",
                                       .cells_key = "intGridCsv",
                                       .allows_repeated_keys = true,
                                       .deferred_keys = tile_lists};

}  // namespace

data::Node parse(const Source& source) {
  return data::parse_json(source.span_of(source.text()), json_format);
}

Value::Value(const data::Node& node, std::string_view key)
    : node_(node.kind != Kind::null ? &node : nullptr), key_(key), at_(node.span) {}

Value Value::missing(std::string_view key) const {
  Value value;
  value.key_ = key;
  value.at_ = at_;
  return value;
}

void Value::refuse(std::string_view expected) const {
  throw InputError(at_, "ldtk-value", "{} must be {}{}",
                   key_.empty() ? "this" : fmt::format("'{}'", key_), expected,
                   node_ == nullptr ? ", and is missing" : "");
}

Value Value::operator[](std::string_view key) const {
  if (node_ == nullptr) return missing(key);
  if (node_->kind != Kind::map) refuse("an object");
  const data::Node* member = node_->find(key);
  return member != nullptr ? Value{*member, key} : missing(key);
}

Value Value::item(std::size_t index) const {
  if (node_ != nullptr && node_->kind != Kind::list) refuse("a list");
  return node_ != nullptr && index < node_->items.size() ? Value{node_->items[index], key_}
                                                         : missing(key_);
}

std::vector<Value> Value::items() const {
  if (node_ == nullptr) return {};
  if (node_->kind != Kind::list) refuse("a list");
  std::vector<Value> all;
  all.reserve(node_->items.size());
  for (const data::Node& each : node_->items) all.emplace_back(each, key_);
  return all;
}

void Value::for_each_tile(const std::function<void(Value)>& visit) const {
  if (node_ == nullptr) return;
  if (node_->kind != Kind::list) refuse("a list");
  data::for_each_item(*node_, json_format,
                      [&](const data::Node& tile) { visit(Value{tile, key_}); });
}

std::string_view Value::text() const {
  if (node_ == nullptr) return {};
  if (node_->kind != Kind::scalar) refuse("text");
  return node_->text;
}

bool Value::flag(bool absent) const {
  if (node_ == nullptr) return absent;
  if (node_->text != "true" && node_->text != "false") refuse("true or false");
  return node_->text == "true";
}

double Value::real(std::optional<double> absent) const {
  if (node_ == nullptr && absent) return *absent;
  if (node_ == nullptr) refuse("a number");
  const auto whole = parse_integer(node_->text);
  const auto number = whole ? static_cast<double>(*whole) : parse_real(node_->text);
  if (!number) refuse("a number");
  if (std::abs(*number) <= limits::tiled_coordinate) return *number;
  throw InputError(at_, "limit", "'{}' is past the limit of {}", key_, limits::tiled_coordinate);
}

int Value::integer(std::optional<int> absent) const {
  return static_cast<int>(std::floor(real(absent)));
}

int Value::in_range(int min, int max, std::optional<int> absent) const {
  const int number = integer(absent);
  if (number < min || number > max) refuse(fmt::format("from {} to {}", min, max));
  return number;
}

image::Rgba Value::color() const {
  const std::string_view digits = text();
  const std::int64_t rgb = digits.size() == 7 && digits.starts_with('#')
                               ? parse_integer(digits.substr(1), 16).value_or(-1)
                               : -1;
  if (rgb < 0) refuse("a colour like #RRGGBB");
  const auto byte = [&](int shift) { return static_cast<std::uint8_t>(rgb >> shift); };
  return {byte(16), byte(8), byte(0), 255};
}

std::vector<int> Value::cells(int max) const {
  std::vector<int> numbers;
  if (node_ == nullptr) return numbers;
  if (node_->kind != Kind::list) refuse("a list");
  const std::string_view list = node_->whole().text();
  const char* const end = &list.back();
  const auto is_gap = [](char c) { return c == ',' || static_cast<unsigned char>(c) <= ' '; };
  for (const char* next = std::find_if_not(list.data() + 1, end, is_gap); next != end;) {
    int& number = numbers.emplace_back();
    const auto [after, error] = std::from_chars(next, end, number);
    if (error != std::errc{} || number < 0 || number > max)
      refuse(fmt::format("a list of whole numbers from 0 to {}", max));
    // A script may write 1 as 1.0.
    next = *after == '.' ? std::find_if(after + 1, end, [](char c) { return c != '0'; }) : after;
    if (next != end && !is_gap(*next)) refuse("a list of whole numbers");
    next = std::find_if_not(next, end, is_gap);
  }
  return numbers;
}

}  // namespace edkit::ldtk
