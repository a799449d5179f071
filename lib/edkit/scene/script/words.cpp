#include "edkit/scene/script/words.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "edkit/base/text.hpp"
#include "edkit/scene/script/machine.hpp"

namespace edkit::scene {
namespace {

/// Wide enough that no operation on two values overflows before it is wrapped.
using Wide = std::int64_t;

template <class Number>
Number divisor(Number value) {
  if (value == 0) throw WordFault("division-by-zero", "divides by zero");
  return value;
}

Wide shift_left(Wide value, Wide bits) {
  return bits >= 0 && bits < 32 ? static_cast<std::int32_t>(value << bits) : 0;
}

Wide shift_right(Wide value, Wide bits) {
  const auto cell = static_cast<std::uint32_t>(value);
  return bits >= 0 && bits < 32 ? static_cast<std::int32_t>(cell >> bits) : 0;
}

template <auto Operation, auto Push = &Stacks::push_integer>
void unary(Machine& m) {
  (m.stacks.*Push)(Operation(Wide{m.stacks.pop_integer()}));
}

template <auto Operation, auto Push = &Stacks::push_integer>
void binary(Machine& m) {
  const Wide b = m.stacks.pop_integer();
  const Wide a = m.stacks.pop_integer();
  (m.stacks.*Push)(Operation(a, b));
}

template <auto Operation>
void float_binary(Machine& m) {
  const double b = m.stacks.pop_float();
  const double a = m.stacks.pop_float();
  m.stacks.push_float(Operation(a, b));
}

/// Takes `Count` values, numbered from the deepest, and puts back those listed.
template <std::size_t Count, std::size_t... Order>
void shuffle(Machine& m) {
  std::array<Value, Count> taken;
  for (std::size_t i = Count; i-- > 0;) taken[i] = m.stacks.pop();
  (m.stacks.push(taken[Order]), ...);
}

template <std::size_t Count, std::size_t... Order>
void float_shuffle(Machine& m) {
  [[maybe_unused]] std::array<double, Count> taken{};
  for (std::size_t i = Count; i-- > 0;) taken[i] = m.stacks.pop_float();
  (m.stacks.push_float(taken[Order]), ...);
}

void both_to_fixed(Machine& m) {
  const Wide b = m.stacks.pop_integer();
  m.stacks.push_fixed(Wide{m.stacks.pop_integer()} * Fixed::unit);
  m.stacks.push_fixed(b * Fixed::unit);
}

/// Replaces the object's name and all its properties.
void read_label(std::string_view label, Object& object) {
  object.name.clear();
  object.properties.clear();
  const auto parts = split(label.substr(label.find(':') + 1), '"');
  for (std::size_t i = 0; i + 2 < parts.size(); i += 2) {
    const std::string_view key = trim(parts[i].substr(0, parts[i].rfind('=')));
    const std::size_t colon = key.find(':');
    const std::string_view type = colon == std::string_view::npos ? "string" : key.substr(0, colon);
    if (key == "name") {
      object.name = percent_decoded(parts[i + 1]);
    } else {
      object.properties.push_back({percent_decoded(key.substr(colon + 1)), percent_decoded(type),
                                   percent_decoded(parts[i + 1])});
    }
  }
  std::ranges::sort(object.properties);
}

void read_comment(Machine& m) {
  const std::string_view opener = m.word.text();
  if (!m.scanner().skip_comment(opener)) m.fail_unclosed(opener == "((" ? "))" : ")");
  if (opener == "\\\\") m.scope->ends_in_comment = !m.file->is_prefab_script;
  const std::string_view text = m.scanner().since(m.word).text();
  Object* object = m.builder.object();
  if (is_label(text) && object != nullptr && !m.file->in_behaviour) read_label(text, *object);
}

void read_string(Machine& m) {
  const auto text = m.scanner().text_on_line('"');
  if (!text) m.fail_unclosed("\"");
  if (!m.file->in_behaviour) m.stacks.push(within_name_limit(*text));
}

void skip_method(Machine& m) {
  const bool has_prefab = !m.file->in_behaviour;
  m.skip_behaviour({";"});
  if (has_prefab) m.stacks.pop_integer();
}

void pass_word(Machine& m) {
  m.count_behaviour();
  m.scanner().word_on_line();
}

void define_constant(Machine& m) {
  const Span name = m.argument("a name");
  m.scope->constants.insert_or_assign(to_lower(name.text()), m.stacks.pop());
}

constexpr auto forth_words = std::to_array<Word>({
    // Comments and strings
    {"\\", read_comment, Use::comment},
    {"(", read_comment, Use::comment},
    {"((", read_comment, Use::comment},
    {"\\\\", read_comment, Use::comment},
    {"z\"", read_string, Use::string},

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
    {"true", [](Machine& m) { m.stacks.push(-1); }, Use::value},
    {"false", [](Machine& m) { m.stacks.push(0); }, Use::value},
    {"constant", define_constant, Use::definition},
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
    {"f>p", [](Machine& m) { m.stacks.push(m.stacks.pop_float_as_fixed().raw); }, Use::value},

    // Floats
    {"s>f", [](Machine& m) { m.stacks.push_float(m.stacks.pop_integer()); }, Use::value},
    {"f>s", [](Machine& m) { m.stacks.push(m.stacks.pop_float_as_integer()); }, Use::value},
    {"f+", float_binary<std::plus{}>, Use::value},
    {"f-", float_binary<std::minus{}>, Use::value},
    {"f*", float_binary<std::multiplies{}>, Use::value},
    {"f/", float_binary<[](double a, double b) { return a / divisor(b); }>, Use::value},
    {"fdup", float_shuffle<1, 0, 0>, Use::value},
    {"fdrop", float_shuffle<1>, Use::value},
    {"fswap", float_shuffle<2, 1, 0>, Use::value},

    // Behaviour code, which is passed over
    {":", [](Machine& m) { m.skip_behaviour({";"}); }, Use::opens_behaviour},
    {":noname", [](Machine& m) { m.skip_behaviour({";"}); }, Use::opens_behaviour},
    {":start", [](Machine& m) { m.skip_behaviour({";"}); }, Use::opens_behaviour},
    {":step", [](Machine& m) { m.skip_behaviour({";"}); }, Use::opens_behaviour},
    {":while", [](Machine& m) { m.skip_behaviour({";"}); }, Use::opens_behaviour},
    {"::", skip_method, Use::opens_behaviour},
    {"anim:", [](Machine& m) { m.skip_behaviour({";anim"}); }, Use::opens_behaviour},
    {"ext:", [](Machine& m) { m.skip_behaviour({";ext"}); }, Use::opens_behaviour},
    {"extensions:", [](Machine& m) { m.skip_behaviour({";extensions"}); }, Use::opens_behaviour},
    {"/object", [](Machine& m) { m.skip_behaviour({"to", "/object"}); }, Use::opens_behaviour},
    {"anew", pass_word, Use::opens_behaviour},
    {"include", pass_word, Use::opens_behaviour},
    {"require", pass_word, Use::opens_behaviour},
    {"s\"", read_string, Use::only_in_behaviour},
    {"c\"", read_string, Use::only_in_behaviour},
    {".\"", read_string, Use::only_in_behaviour},
    {"abort\"", read_string, Use::only_in_behaviour},
    {".(", read_comment, Use::only_in_behaviour},
    {"char", pass_word, Use::only_in_behaviour},
    {"[char]", pass_word, Use::only_in_behaviour},
    {"'", pass_word, Use::only_in_behaviour},
    {"[']", pass_word, Use::only_in_behaviour},
    {"postpone", pass_word, Use::only_in_behaviour},
});

}  // namespace

std::span<const Word> all_words() {
  static const std::vector<Word> by_name = [] {
    std::vector<Word> words(forth_words.begin(), forth_words.end());
    std::ranges::copy(record_words(), std::back_inserter(words));
    std::ranges::sort(words, {}, &Word::name);
    return words;
  }();
  return by_name;
}

const Word* find_word(std::string_view name) {
  const std::span<const Word> words = all_words();
  const auto found = std::ranges::lower_bound(words, name, {}, &Word::name);
  return found != words.end() && found->name == name ? &*found : nullptr;
}

}  // namespace edkit::scene
