#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

/// How the Language Server Protocol divides a stream: a `Content-Length` header, a blank line, and
/// that many bytes.
namespace edkit::server {

std::string framed(std::string_view message);

/// Takes a stream in pieces of any size. After bytes that make no sense, it goes on at the next
/// `Content-Length`.
class MessageReader {
 public:
  void append(std::string_view bytes);
  /// The next whole message, or nothing until more has arrived. A length that is no number, or is
  /// past the limit of a file's size, gives an empty message.
  std::optional<std::string> next();

 private:
  std::string_view unread() const { return std::string_view{buffer_}.substr(start_); }
  /// Reads whole lines. Returns whether it got to the blank one after a length.
  bool read_header();

  std::string buffer_;
  std::size_t start_ = 0;
  std::optional<std::size_t> length_;
  bool in_body_ = false;
};

}  // namespace edkit::server
