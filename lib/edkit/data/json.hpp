#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "edkit/base/source.hpp"

/// Reading JSON so that every value knows its place.
namespace edkit {

enum class JsonKind : std::uint8_t { null, boolean, number, string, array, object };

/// Hears the parts of a document in their order, and builds what its reader needs.
class JsonHandler {
 public:
  virtual ~JsonHandler() = default;

  virtual void key(std::string name, Span at) = 0;
  /// `text` is a string's characters, or any other value as JSON spells it.
  virtual void scalar(JsonKind kind, std::string text, Span at) = 0;
  // `at` is the bracket.
  virtual void open(JsonKind kind, Span at) = 0;
  virtual void close(Span at) = 0;
};

/// What differs between the formats that are written in JSON.
struct JsonFormat {
  /// The id of a syntax error.
  std::string_view error_id;
  /// Under this key a map has millions of cells. There, arrays of whole numbers and a string
  /// without escapes are passed over unchecked. They seem empty, and are to be read from the
  /// source.
  std::string_view cells_key;
};

/// Bad syntax is an `InputError`. So is a text past a limit, before the handler hears any of it.
void read_json(Span text, const JsonFormat& format, JsonHandler& handler);

/// Throws an `InputError` if an output is past a limit that reading it would meet.
void check_reads_back(std::string_view json, const JsonFormat& format);

}  // namespace edkit
