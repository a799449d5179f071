#pragma once

#include <utility>

namespace edkit {

/// Gives a variable another value until the end of the scope, however the scope is left.
template <class Value>
class ScopedValue {
 public:
  ScopedValue(Value& variable, Value value)
      : variable_(&variable), earlier_(std::exchange(variable, std::move(value))) {}
  ~ScopedValue() { *variable_ = std::move(earlier_); }

  ScopedValue(const ScopedValue&) = delete;
  ScopedValue& operator=(const ScopedValue&) = delete;

 private:
  Value* variable_;
  Value earlier_;
};

}  // namespace edkit
