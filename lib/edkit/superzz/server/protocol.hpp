#pragma once

#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "edkit/superzz/server/text_buffer.hpp"

/// The JSON of the Language Server Protocol.
namespace edkit::server {

using Json = nlohmann::json;

enum class ErrorCode : std::int16_t {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  internal_error = -32603,
  not_initialized = -32002,
};

class ProtocolError : public std::runtime_error {
 public:
  ProtocolError(ErrorCode error, const std::string& message)
      : std::runtime_error(message), code(error) {}

  ErrorCode code;
};

/// `numbers` are the protocol's, in the order of our enumeration.
template <class Enum>
int number_of(Enum value, const std::array<int, 3>& numbers) {
  return numbers.at(static_cast<std::size_t>(value));
}

/// What a path of keys leads to, or null.
inline const Json& optional_member(const Json& object, std::initializer_list<const char*> keys) {
  static const Json absent;
  const Json* found = &object;
  for (const char* key : keys) found = found->contains(key) ? &found->at(key) : &absent;
  return *found;
}

inline Position position_from(const Json& position) {
  const auto number = [&](const char* key) {
    if (position.at(key).is_number_unsigned()) return position.at(key).get<std::size_t>();
    throw ProtocolError(ErrorCode::invalid_params,
                        fmt::format("the {} is not a whole number from 0", key));
  };
  return {number("line"), number("character")};
}

}  // namespace edkit::server
