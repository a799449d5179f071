#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "edkit/base/source.hpp"
#include "edkit/scene/fixed.hpp"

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
  void push(Value value);
  /// Wraps to 32 bits.
  void push_integer(std::int64_t value);
  /// A raw value in fixed point, which must fit.
  void push_fixed(std::int64_t raw);
  void push_float(double value);

  Value pop();
  std::int32_t pop_integer();
  Span pop_string();
  LayerIndex pop_layer();
  double pop_float();
  // Each takes a float off the float stack, and truncates it.
  std::int32_t pop_float_as_integer();
  Fixed pop_float_as_fixed();

  // The setters of the float dialect took floats, so each of these takes a float if the float stack
  // has any.
  std::int32_t pop_number();
  Fixed pop_fixed();
  FixedPair pop_pair();

  /// Whether a setter has taken a float, which marks the float dialect.
  bool took_float() const { return took_float_; }

  bool has_data() const { return !data_.empty(); }
  bool empty() const { return data_.empty() && floats_.empty(); }
  std::size_t size() const { return data_.size() + floats_.size(); }
  /// The value on top, in words. The stacks are not empty.
  std::string describe_top() const;
  void clear();

 private:
  bool has_wrapped_top() const;
  template <class Type>
  Type pop_as(std::string_view wanted);

  std::vector<Value> data_;
  std::vector<double> floats_;
  bool took_float_ = false;
};

}  // namespace edkit::scene
