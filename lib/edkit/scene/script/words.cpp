#include "edkit/scene/script/words.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "edkit/scene/attr.hpp"
#include "edkit/scene/script/actions.hpp"
#include "edkit/scene/script/word_fault.hpp"

namespace edkit::scene {
namespace {

/// Wide enough that no operation on two values overflows before it is wrapped.
using Wide = std::int64_t;

template <class Number>
Number divisor(Number value) {
  if (value == 0) throw WordFault("division-by-zero", "divides by zero");
  return value;
}

Wide unsigned_cell(Wide value) {
  return static_cast<std::uint32_t>(value);
}

Wide shift_left(Wide value, Wide bits) {
  return unsigned_cell(bits) < 32 ? static_cast<std::int32_t>(value << bits) : 0;
}

Wide shift_right(Wide value, Wide bits) {
  return unsigned_cell(bits) < 32 ? static_cast<std::int32_t>(unsigned_cell(value) >> bits) : 0;
}

template <auto Operation, auto Push = &Stacks::push_integer>
void unary(Machine& m) {
  (m.stacks().*Push)(Operation(Wide{m.stacks().pop_integer()}));
}

template <auto Operation, auto Push = &Stacks::push_integer>
void binary(Machine& m) {
  const Wide b = m.stacks().pop_integer();
  const Wide a = m.stacks().pop_integer();
  (m.stacks().*Push)(Operation(a, b));
}

template <auto Operation>
void float_binary(Machine& m) {
  const double b = m.stacks().pop_float();
  const double a = m.stacks().pop_float();
  m.stacks().push_float(Operation(a, b));
}

/// Takes `Count` values, numbered from the deepest, and puts back those listed.
template <std::size_t Count, std::size_t... Order>
void shuffle(Machine& m) {
  std::array<Value, Count> taken;
  for (std::size_t i = Count; i-- > 0;) taken[i] = m.stacks().pop();
  (m.stacks().push(taken[Order]), ...);
}

template <std::size_t Count, std::size_t... Order>
void float_shuffle(Machine& m) {
  [[maybe_unused]] std::array<double, Count> taken{};
  for (std::size_t i = Count; i-- > 0;) taken[i] = m.stacks().pop_float();
  (m.stacks().push_float(taken[Order]), ...);
}

void both_to_fixed(Machine& m) {
  const Wide b = m.stacks().pop_integer();
  m.stacks().push_fixed(Wide{m.stacks().pop_integer()} * Fixed::unit);
  m.stacks().push_fixed(b * Fixed::unit);
}

// Short names keep each word on its line.
using M = Machine&;

SceneDraft& the_scene(M m) {
  return m.builder().scene();
}
LayerDraft& the_layer(M m) {
  return m.builder().layer();
}
Fields& the_sprite(M m) {
  return m.builder().fields();
}
Transform& the_transform(M m) {
  return the_sprite(m).transform;
}
Span layer_path(M m, Span path) {
  return action::fitting(m, path, engine::layer_path_bytes);
}
Span list_path(M m) {
  return action::fitting(m, m.stacks().pop_string(), engine::scene_path_bytes);
}
unsigned pop_flip(M m) {
  return static_cast<unsigned>(in_range(m.stacks().pop_integer(), "a flip", 0, 3));
}

constexpr auto table = std::to_array<Word>({
    // Comments and strings
    {"\\", action::comment, Use::comment},
    {"(", action::comment, Use::comment},
    {"((", action::comment, Use::comment},
    {"\\\\", [](M m) { m.skip_file(); }, Use::comment},
    {"z\"", action::string, Use::string},

    // Integers
    {"+", binary<std::plus{}>, Use::value},
    {"-", binary<std::minus{}>, Use::value},
    {"*", binary<std::multiplies{}>, Use::value},
    {"/", binary<[](Wide a, Wide b) { return a / divisor(b); }>, Use::value},
    {"mod", binary<[](Wide a, Wide b) { return a % divisor(b); }>, Use::value},
    {"negate", unary<std::negate{}>, Use::value},
    {"and", binary<std::bit_and{}>, Use::value},
    {"or", binary<std::bit_or{}>, Use::value},
    {"xor", binary<std::bit_xor{}>, Use::value},
    {"lshift", binary<shift_left>, Use::value},
    {"rshift", binary<shift_right>, Use::value},
    {"min", binary<[](Wide a, Wide b) { return std::min(a, b); }>, Use::value},
    {"max", binary<[](Wide a, Wide b) { return std::max(a, b); }>, Use::value},
    {"true", [](M m) { m.stacks().push(-1); }, Use::value},
    {"false", [](M m) { m.stacks().push(0); }, Use::value},
    {"constant", action::constant, Use::definition},
    {"dup", shuffle<1, 0, 0>, Use::value},
    {"drop", shuffle<1>, Use::value},
    {"swap", shuffle<2, 1, 0>, Use::value},
    {"over", shuffle<2, 0, 1, 0>, Use::value},
    {"rot", shuffle<3, 1, 2, 0>, Use::value},

    // Fixed point
    {"p", unary<[](Wide n) { return n * Fixed::unit; }, &Stacks::push_fixed>, Use::value},
    {"2p", both_to_fixed, Use::value},
    {"p*", binary<[](Wide a, Wide b) { return a * b / Fixed::unit; }, &Stacks::push_fixed>,
     Use::value},
    {"p/", binary<[](Wide a, Wide b) { return a * Fixed::unit / divisor(b); }, &Stacks::push_fixed>,
     Use::value},
    {"%", unary<[](Wide n) { return n * Fixed::unit / 100; }, &Stacks::push_fixed>, Use::value},
    {"p>s", unary<[](Wide p) { return image::floor_div<Wide>(p, Fixed::unit); }>, Use::value},
    {"f>p", [](M m) { m.stacks().push(m.stacks().pop_float_as_fixed().raw); }, Use::value},

    // Floats
    {"s>f", [](M m) { m.stacks().push_float(m.stacks().pop_integer()); }, Use::value},
    {"f>s", [](M m) { m.stacks().push(m.stacks().pop_float_as_integer()); }, Use::value},
    {"f+", float_binary<std::plus{}>, Use::value},
    {"f-", float_binary<std::minus{}>, Use::value},
    {"f*", float_binary<std::multiplies{}>, Use::value},
    {"f/", float_binary<[](double a, double b) { return a / divisor(b); }>, Use::value},
    {"fdup", float_shuffle<1, 0, 0>, Use::value},
    {"fdrop", float_shuffle<1>, Use::value},
    {"fswap", float_shuffle<2, 1, 0>, Use::value},

    // Scenes
    {"scene:", action::scene},
    {";scene", [](M m) { m.builder().end_scene(); }, Use::closer},
    {"s.w!", [](M m) { the_scene(m).scene.size.width = action::pop_length(m); }},
    {"s.h!", [](M m) { the_scene(m).scene.size.height = action::pop_length(m); }},
    {"s.zobj!", [](M m) { the_scene(m).list_path = list_path(m); }},
    {"s.layer", action::layer, Use::value},
    {"[[", action::open_record},
    {"]]", [](M m) { m.builder().restore_record(); }, Use::closer},

    // Layers
    {"l.zstm!", [](M m) { the_layer(m).map_path = layer_path(m, m.stacks().pop_string()); }},
    {"tilemap:", [](M m) { the_layer(m).map_path = layer_path(m, m.argument("a path")); }},
    {"tileset:", action::tileset},
    {"l.tw!", [](M m) { the_layer(m).tile.width = action::pop_length(m); }},
    {"l.th!", [](M m) { the_layer(m).tile.height = action::pop_length(m); }},
    {"l.bmp#!", [](M m) { the_layer(m).shows = action::pop_slot(m); }},
    {"l.zbmp!", [](M m) { the_layer(m).bitmap_path = layer_path(m, m.stacks().pop_string()); }},
    {"l.parax!", [](M m) { the_layer(m).parallax.x = m.stacks().pop_fixed(); }},
    {"l.paray!", [](M m) { the_layer(m).parallax.y = m.stacks().pop_fixed(); }},
    {"parallax", [](M m) { the_layer(m).parallax = m.stacks().pop_pair(); }},
    {"l.scrollx!", [](M m) { the_layer(m).scroll.x = m.stacks().pop_number(); }},
    {"l.scrolly!", [](M m) { the_layer(m).scroll.y = m.stacks().pop_number(); }},

    // Slots
    {"load-bitmap", action::load_bitmap, Use::definition},
    {"load-sample", action::load_sample, Use::definition},
    {"slot:", action::slot, Use::definition},

    // Prefabs and objects
    {"prefab:", action::prefab},
    {";prefab", action::end_prefab, Use::closer},
    {"script", action::script, Use::definition},
    {"like:", action::like},
    {"instance:", action::instance},
    {"at:", action::at},
    {"x!", [](M m) { the_sprite(m).position.x = m.stacks().pop_fixed(); }},
    {"y!", [](M m) { the_sprite(m).position.y = m.stacks().pop_fixed(); }},
    {"xy!", [](M m) { the_sprite(m).position = m.stacks().pop_pair(); }},
    {"id:", [](M m) { m.builder().set_id(m.integer_argument("an id")); }},
    {"id!", [](M m) { m.builder().set_id(m.stacks().pop_integer()); }},
    {"sprite:", action::sprite},
    {"bitmap:", action::bitmap},
    {"bmp#!", [](M m) { m.builder().sprite_bitmap() = action::pop_slot(m); }},
    {"ix!", [](M m) { the_sprite(m).rect.x = action::pop_coordinate(m); }},
    {"iy!", [](M m) { the_sprite(m).rect.y = action::pop_coordinate(m); }},
    {"ixy!", action::corner},
    {"iw!", [](M m) { the_sprite(m).rect.width = action::pop_length(m); }},
    {"ih!", [](M m) { the_sprite(m).rect.height = action::pop_length(m); }},
    {"attr!", [](M m) { unpack_attr(m.stacks().pop_integer(), the_sprite(m)); }},
    {"flip!", [](M m) { the_sprite(m).flip = pop_flip(m); }},
    {"custom:", action::custom},

    // Transforms
    {"scale:", action::scale},
    {"angle:", action::angle},
    {"~sprex", [](M m) { the_transform(m).on = true; }},
    {"sprex/", [](M m) { the_transform(m).on = true; }},
    {"scalex!", [](M m) { the_transform(m).scale.x = m.stacks().pop_fixed(); }},
    {"scaley!", [](M m) { the_transform(m).scale.y = m.stacks().pop_fixed(); }},
    {"angle!", [](M m) { the_transform(m).angle = m.stacks().pop_fixed(); }},
    {"ofsx!", [](M m) { the_transform(m).offset.x = m.stacks().pop_fixed(); }},
    {"ofsy!", [](M m) { the_transform(m).offset.y = m.stacks().pop_fixed(); }},
    {"orgx!", [](M m) { the_transform(m).origin.x = m.stacks().pop_fixed(); }},
    {"orgy!", [](M m) { the_transform(m).origin.y = m.stacks().pop_fixed(); }},

    // Behaviour code, which is passed over
    {":", [](M m) { m.skip_behaviour({";"}); }, Use::opens_behaviour},
    {":noname", [](M m) { m.skip_behaviour({";"}); }, Use::opens_behaviour},
    {":start", [](M m) { m.skip_behaviour({";"}); }, Use::opens_behaviour},
    {":step", [](M m) { m.skip_behaviour({";"}); }, Use::opens_behaviour},
    {":while", [](M m) { m.skip_behaviour({";"}); }, Use::opens_behaviour},
    {"::", action::method, Use::opens_behaviour},
    {"anim:", [](M m) { m.skip_behaviour({";anim"}); }, Use::opens_behaviour},
    {"ext:", [](M m) { m.skip_behaviour({";ext"}); }, Use::opens_behaviour},
    {"extensions:", [](M m) { m.skip_behaviour({";extensions"}); }, Use::opens_behaviour},
    {"/object", [](M m) { m.skip_behaviour({"to", "/object"}); }, Use::opens_behaviour},
    {"anew", action::pass_word, Use::opens_behaviour},
    {"include", action::pass_word, Use::opens_behaviour},
    {"require", action::pass_word, Use::opens_behaviour},
    {"s\"", action::string, Use::only_in_behaviour},
    {"c\"", action::string, Use::only_in_behaviour},
    {".\"", action::string, Use::only_in_behaviour},
    {"abort\"", action::string, Use::only_in_behaviour},
    {".(", action::comment, Use::only_in_behaviour},
    {"char", action::pass_word, Use::only_in_behaviour},
    {"[char]", action::pass_word, Use::only_in_behaviour},
    {"'", action::pass_word, Use::only_in_behaviour},
    {"[']", action::pass_word, Use::only_in_behaviour},
    {"postpone", action::pass_word, Use::only_in_behaviour},
});

constexpr auto by_name = [] {
  auto sorted = table;
  std::ranges::sort(sorted, {}, &Word::name);
  return sorted;
}();

}  // namespace

std::span<const Word> all_words() {
  return table;
}

const Word* find_word(std::string_view name) {
  const auto* found = std::ranges::lower_bound(by_name, name, {}, &Word::name);
  return found != by_name.end() && found->name == name ? found : nullptr;
}

}  // namespace edkit::scene
