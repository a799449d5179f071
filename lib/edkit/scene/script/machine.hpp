#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/limits.hpp"
#include "edkit/scene/project/asset_cache.hpp"
#include "edkit/scene/script/builder.hpp"
#include "edkit/scene/script/scanner.hpp"
#include "edkit/scene/script/words.hpp"

namespace edkit::scene {

/// What `s.layer` pushes.
struct LayerIndex {
  int index = 0;
};

/// The result of arithmetic that overflowed. The value may serve as an integer, but not as a
/// position.
struct Wrapped {
  std::int32_t value = 0;
};

/// A value on the data stack. A string is its place in the source.
using Value = std::variant<std::int32_t, Wrapped, Span, LayerIndex>;

/// A script's data stack and float stack. Underflow and a wrong type are each a `WordFault`.
class Stacks {
 public:
  void push(Value value) { push_onto(data_, value); }
  void push_float(double value) { push_onto(floats_, value); }

  /// Wraps to 32 bits.
  void push_integer(std::int64_t value) {
    const auto cell = static_cast<std::int32_t>(value);
    push(cell == value ? Value{cell} : Wrapped{cell});
  }

  /// A raw value in fixed point, which must fit.
  void push_fixed(std::int64_t raw) {
    if (!std::in_range<std::int32_t>(raw)) {
      throw WordFault("out-of-range", "gives {}, and fixed point holds -32768 to below 32768",
                      static_cast<double>(raw) / Fixed::unit);
    }
    push_integer(raw);
  }

  Value pop() { return pop_from(data_, "a value on the stack"); }
  Span pop_string() { return pop_as<Span>("a string on the stack"); }
  LayerIndex pop_layer() { return pop_as<LayerIndex>("a layer from 's.layer' on the stack"); }
  double pop_float() { return pop_from(floats_, "a float on the float stack"); }

  std::int32_t pop_integer() {
    if (has_wrapped_top()) return std::get<Wrapped>(pop()).value;
    return pop_as<std::int32_t>("an integer on the stack");
  }

  std::int32_t pop_float_as_integer() {
    const double value = pop_float();
    const double whole = std::trunc(value);
    if (whole >= INT32_MIN && whole <= INT32_MAX) return static_cast<std::int32_t>(whole);
    throw WordFault("out-of-range", "needs a float that fits 32 bits, not {}", value);
  }

  Fixed pop_float_as_fixed() {
    const double value = pop_float();
    if (const auto fixed = Fixed::truncated(value)) return *fixed;
    throw WordFault("out-of-range", "needs a float from -32768 to below 32768, not {}", value);
  }

  // The setters of the float dialect took floats, so the next three take a float if there is one.
  std::int32_t pop_number() {
    took_float_ |= !floats_.empty();
    return floats_.empty() ? pop_integer() : pop_float_as_integer();
  }

  Fixed pop_fixed() {
    if (floats_.empty() && has_wrapped_top()) {
      throw WordFault("out-of-range",
                      "needs a value from -32768 to below 32768, and this one has overflowed");
    }
    took_float_ |= !floats_.empty();
    return floats_.empty() ? Fixed{pop_integer()} : pop_float_as_fixed();
  }

  FixedPair pop_pair() {
    const Fixed y = pop_fixed();
    return {pop_fixed(), y};
  }

  /// Whether a setter has taken a float, which marks the float dialect.
  bool took_float() const { return took_float_; }
  bool has_data() const { return !data_.empty(); }
  bool empty() const { return data_.empty() && floats_.empty(); }
  std::size_t size() const { return data_.size() + floats_.size(); }

  /// The value on top, in words. The stacks are not empty.
  std::string describe_top() const {
    return data_.empty() ? fmt::format("the float {}", floats_.back()) : in_words(data_.back());
  }

  void clear() {
    data_.clear();
    floats_.clear();
  }

 private:
  template <class Type>
  static void push_onto(std::vector<Type>& stack, Type value) {
    if (stack.size() == limits::script_stack) {
      throw WordFault("limit", "passes the limit of {} values on a stack", limits::script_stack);
    }
    stack.push_back(value);
  }

  template <class Type>
  static Type pop_from(std::vector<Type>& stack, std::string_view wanted) {
    if (stack.empty()) throw WordFault("stack-underflow", "needs {}, and finds none", wanted);
    const Type top = stack.back();
    stack.pop_back();
    return top;
  }

  template <class Type>
  Type pop_as(std::string_view wanted) {
    if (data_.empty() && !floats_.empty()) {
      throw WordFault("stack-underflow", "needs {}, and finds only {}", wanted, describe_top());
    }
    const Value top = pop_from(data_, wanted);
    if (const auto* value = std::get_if<Type>(&top)) return *value;
    throw WordFault("wrong-type", "needs {}, and finds {}", wanted, in_words(top));
  }

  static std::string in_words(const Value& value) {
    if (const auto* integer = std::get_if<std::int32_t>(&value)) {
      return fmt::format("the integer {}", *integer);
    }
    if (const auto* wrapped = std::get_if<Wrapped>(&value)) return in_words(wrapped->value);
    if (const auto* text = std::get_if<Span>(&value)) {
      return fmt::format("the string \"{}\"", text->text());
    }
    return fmt::format("layer {}", std::get<LayerIndex>(value).index);
  }

  bool has_wrapped_top() const {
    return has_data() && std::holds_alternative<Wrapped>(data_.back());
  }

  std::vector<Value> data_;
  std::vector<double> floats_;
  bool took_float_ = false;
};

/// What a file leaves for the files that are read after it, besides its records.
struct Scope {
  /// By name in lower case.
  std::unordered_map<std::string, Value> constants;
  Extras extras;
  std::shared_ptr<const Scope> outer;
  /// Whether `\\` made a comment of the end of the last file, and so of what is added to it.
  bool ends_in_comment = false;
};

/// The scope of a file that is read after the files of `outer`.
inline std::shared_ptr<Scope> scope_in(const std::shared_ptr<const Scope>& outer) {
  return std::make_shared<Scope>(Scope{.extras = outer->extras, .outer = outer});
}

/// A script while it is being read.
struct OpenFile {
  const Source& source;
  Scanner scanner{source};
  /// May be null, or gets each word that the file runs.
  std::vector<Step>* steps = nullptr;
  /// All of a prefab's script but the prefab's own block is behaviour.
  bool is_prefab_script = false;
  /// Outside the prefab block of a script, or inside a definition.
  bool in_behaviour = is_prefab_script;
  std::size_t faulty_line = 0;
  std::size_t counted_line = 0;
};

/// Reads scripts as Forth would, word by word on two stacks, but knows only the words of
/// `words.hpp` and so runs nothing. It reports the first fault of each line, and goes on.
struct Machine {
  Builder builder;
  std::shared_ptr<Scope> scope;
  AssetCache& assets;
  bool allows_missing;
  Diagnostics& diagnostics;

  Stacks stacks;
  OpenFile* file = nullptr;
  /// The word that is running.
  Span word;
  /// The word that put the lowest value on the stacks.
  Span first_pushed;
  std::size_t faults = 0;
  int prefab_scripts = 0;

  void read(OpenFile script);

  // The rest is what words work with. A word that cannot go on throws a `WordFault`.

  Scanner& scanner() const { return file->scanner; }
  // Each reads the next word of the line. `what` is like "a width".
  Span argument(std::string_view what) const;
  std::int32_t integer_argument(std::string_view what) const;
  Fixed decimal_argument(std::string_view what) const;

  /// Passes behaviour code up to and including `end`, which may be several words.
  void skip_behaviour(std::initializer_list<std::string_view> end);
  /// Counts the current line as behaviour code.
  void count_behaviour() const;
  /// For a comment, a string or a definition that the file's end cuts short.
  void fail_unclosed(std::string_view missing) const;
};

}  // namespace edkit::scene
